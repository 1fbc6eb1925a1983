package org.stoneley.tomography;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.modelfile.GeoTessExport;
import org.stoneley.formats.BadInputException;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.invert.StoredModel;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.predict.StationTerms;
import org.stoneley.tomography.internal.ray.SeismicPhase;
import org.stoneley.tomography.internal.ray.Tracer;

/**
 * A model of the whole Earth's P and S speeds. It never changes, and threads may share it.
 *
 * <pre>{@code
 * Model ak135 = Model.read("ak135");
 * double vp = ak135.vp(new Place(0, 0, 100));
 * Optional<Ray> ray = ak135.trace("PcP", new Place(0, 0, 10), new Place(0, 40, 0));
 * }</pre>
 */
public final class Model {
  final Predictor predictor;
  final StoredModel stored;

  /** The standard name, file or directory that it was read from. */
  final Path source;

  private final List<String> warnings;

  /** The file of station corrections, if one was given. */
  final @Nullable Path corrections;

  private Model(
      StoredModel stored, Path source, @Nullable Path corrections, List<String> warnings) {
    this.corrections = corrections;
    this.stored = stored;
    this.source = source;
    this.warnings = List.copyOf(warnings);
    predictor = stored.predictor();
  }

  /**
   * Reads {@code ak135}, {@code iasp91}, {@code prem}, a model's file or an inversion's directory,
   * and lays it on WGS84. Another planet is a sphere, and an inverted model keeps its own figure.
   *
   * @throws BadInputException if it is none of those
   */
  public static Model read(String name) {
    return read(name, ReferenceEllipsoid.WGS84);
  }

  /** As {@link #read}, but on a sphere. */
  public static Model readSpherical(String name) {
    return read(name, ReferenceEllipsoid.SPHERE);
  }

  private static Model read(String name, ReferenceEllipsoid ellipsoid) {
    List<String> warnings = new ArrayList<>();
    return new Model(
        StoredModel.read(name, ellipsoid, warnings::add), Path.of(name), null, warnings);
  }

  /** This model under CRUST1.0, whose crust1.bnds, crust1.vp and crust1.vs are in a folder. */
  public Model underCrust1(Path folder) {
    List<String> more = new ArrayList<>(warnings);
    return new Model(stored.under(folder, more::add), source, corrections, more);
  }

  /**
   * This model with the station corrections of a file, in place of any that it has. The file is a
   * table of {@code station}, {@code wave} and {@code term_s}, NonLinLoc's {@code LOCDELAY} lines
   * or VELEST's list of stations. Each is added to the predicted times.
   */
  public Model withCorrections(Path file) {
    return new Model(stored.with(StationTerms.read(file)), source, file, warnings);
  }

  /** What reading it had to assume. A job on the model repeats these to its listener. */
  public List<String> warnings() {
    return warnings;
  }

  /** The P speed in km/s. A place on a discontinuity belongs to the layer below. */
  public double vp(Place place) {
    return speed(place, Wave.P);
  }

  /** The S speed in km/s, or NaN in a fluid. */
  public double vs(Place place) {
    return speed(place, Wave.S);
  }

  /**
   * The earliest ray of a phase. It is empty if there is none, or if bending fails.
   *
   * @throws BadInputException if the name is not that of a phase which is traced
   */
  public Optional<Ray> trace(String phase, Place source, Place receiver) {
    SeismicPhase named =
        SeismicPhase.named(phase)
            .orElseThrow(() ->
                new BadInputException("'" + phase + "' is not a phase that Stoneley traces."));
    return Optional.ofNullable(
            new Tracer(predictor.medium()).trace(named, point(source), point(receiver)).ray())
        .map(ray -> new Ray(ray, predictor.medium().model()));
  }

  /** Writes or replaces a binary GeoTess file. Station terms are not part of it. */
  public void writeGeoTess(Path file) {
    GeoTessExport.write(predictor.medium().model(), file);
  }

  /** The files and folders that it was read from. */
  List<Path> inputs() {
    return Stream.of(
            Stream.of(source),
            Stream.ofNullable(corrections),
            new Folder(source).contents().stream())
        .flatMap(paths -> paths)
        .toList();
  }

  private double speed(Place place, Wave wave) {
    Probe probe = new Probe(predictor.medium().model()).at(point(place));
    return 1 / probe.slowness(probe.layer(), wave);
  }

  private Vec3 point(Place place) {
    return predictor
        .medium()
        .ellipsoid()
        .point(place.latitude(), place.longitude(), place.depthKm());
  }
}
