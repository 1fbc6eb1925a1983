package org.stoneley.plot;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.imaging.Migration;
import org.stoneley.imaging.MigrationResult;
import org.stoneley.imaging.WaveformInversion;
import org.stoneley.imaging.WaveformResult;
import org.stoneley.plot.internal.EventMap;
import org.stoneley.plot.internal.FramePlot;
import org.stoneley.plot.internal.ImagingPlots;
import org.stoneley.plot.internal.InversionPlots;
import org.stoneley.plot.internal.PlotSaver;
import org.stoneley.plot.internal.RelocationPlot;
import org.stoneley.plot.internal.SectionPlot;
import org.stoneley.plot.internal.SlicePlot;
import org.stoneley.plot.internal.SurveyPlot;
import org.stoneley.plot.internal.TracePlot;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Shot;
import org.stoneley.tomography.Inversion;
import org.stoneley.tomography.InversionResult;
import org.stoneley.tomography.Locator;
import org.stoneley.tomography.Relocator;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.waves.Agreement;
import org.stoneley.waves.Method;
import org.stoneley.waves.Misfit;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Slice;
import org.stoneley.waves.internal.output.RunFolder;
import tools.jackson.databind.JsonNode;

/**
 * One picture. It is drawn when it is asked for, as an image, as PNG bytes or into a file.
 *
 * <pre>{@code
 * Seismograms traces = Simulation.of(Case.read(path)).run();
 * Plot.of(traces).save(Path.of("traces.png"));
 * BufferedImage image = Plot.overlay(traces, "coarse", finer, "fine").image();
 * }</pre>
 */
public final class Plot {
  private final Supplier<BufferedImage> drawing;

  private Plot(Supplier<BufferedImage> drawing) {
    this.drawing = drawing;
  }

  /** Wiggles for up to 12 receivers, and a gather of each component for more. */
  public static Plot of(Seismograms traces) {
    return new Plot(() -> TracePlot.of(TracePlot.traces(traces)));
  }

  /**
   * The same with the shot's positions, so that each line of receivers gets its own gathers,
   * against offset or depth.
   */
  public static Plot of(Seismograms traces, Shot shot) {
    return new Plot(() -> TracePlot.of(TracePlot.traces(traces, shot)));
  }

  /** Where a survey's sources and receivers stand, all together and shot by shot. */
  public static Plot geometry(Domain domain, List<Shot> shots) {
    return new Plot(() -> SurveyPlot.draw(domain, shots));
  }

  /** Traces with the positions that a run's output directory records. */
  public static Plot of(Seismograms traces, Path directory) {
    RunFolder run = new RunFolder(directory.resolve(RunFolder.RECORD));
    return new Plot(() -> TracePlot.of(run.placed(TracePlot.traces(traces))));
  }

  /**
   * Traces over their reference, with each receiver's {@link Misfit}. Of many receivers, it shows
   * the 12 that fit worst.
   *
   * @throws BadInputException if the two cannot be compared
   */
  public static Plot overlay(
      Seismograms traces, String name, Seismograms reference, String referenceName) {
    Misfit misfit = Misfit.of(traces, reference);
    return new Plot(() ->
        TracePlot.overlay(
            List.of(traces, reference), List.of(name, referenceName), misfit.byReceiver()));
  }

  /** The traces of several methods over each other, in the same way. */
  public static Plot of(Agreement agreement) {
    return new Plot(() ->
        TracePlot.overlay(
            List.copyOf(agreement.runs().values()),
            agreement.runs().keySet().stream().map(Method::toString).toList(),
            agreement.byReceiver()));
  }

  /**
   * The record section of a run on a globe: vertical, radial and transverse motion by distance,
   * with the main arrivals. It is empty for any other run.
   *
   * @param directory the run's output directory, whose record gives the distances
   */
  public static Optional<Plot> recordSection(Seismograms traces, Path directory) {
    return Optional.of(new RunFolder(directory.resolve(RunFolder.RECORD)).section())
        .filter(JsonNode::isObject)
        .map(section -> new Plot(() -> SectionPlot.draw(traces, section)));
  }

  /** A slice of a property of the model, coloured from its least value to its greatest. */
  public static Plot model(Slice slice) {
    return new Plot(() -> SlicePlot.model(slice));
  }

  /** A snapshot of the wavefield, white at zero and saturated at its peak. */
  public static Plot snapshot(Slice slice) {
    return new Plot(() -> SlicePlot.wavefield(slice));
  }

  /** A map, such as that of peak ground velocity, coloured from zero to its greatest value. */
  public static Plot map(Slice slice) {
    return new Plot(() -> SlicePlot.map(slice));
  }

  /** The first frame that holds traces, of a JavaSeis, SEG-Y, Seismic Unix or SEG-2 data set. */
  public static Plot frame(Path dataSet) {
    return new Plot(() -> FramePlot.of(dataSet, Optional.empty()));
  }

  /** One frame of a data set, counted from 1. */
  public static Plot frame(Path dataSet, int number) {
    return new Plot(() -> FramePlot.of(dataSet, Optional.of(number)));
  }

  /** Located events and their stations, on a map and by depth, with the events' errors. */
  public static Plot of(Locator.Result located) {
    return new Plot(() -> EventMap.draw(located.events(), located.stations()));
  }

  /**
   * A catalogue before and after relocation: on a map and in two sections, with errors and
   * stations.
   */
  public static Plot of(Relocator.Result relocated) {
    return new Plot(() -> RelocationPlot.draw(relocated));
  }

  /**
   * An inversion's pictures by name: {@code slices}, {@code sections}, {@code coverage} and {@code
   * residuals}, and where they apply {@code checkerboard}, {@code uncertainty}, {@code resolution}
   * and {@code l-curve}. Those of a second wave end in {@code -s}, and with it comes {@code
   * slices-vp-vs}. A radial model has {@code model-1d} in place of the maps.
   *
   * @throws BadInputException unless the result {@link InversionResult#isComputed}, since its
   *     directory does not keep all that they show
   */
  public static SequencedMap<String, Plot> of(InversionResult result) {
    Result computed =
        result
            .unwrap(Result.class)
            .orElseThrow(() ->
                new BadInputException(
                    result.directory()
                        + " was not computed just now, so it cannot be drawn. Look at its PNG files, or run it again."));
    SequencedMap<String, Plot> plots = new LinkedHashMap<>();
    InversionPlots.of(computed).forEach((name, drawing) -> plots.put(name, new Plot(drawing)));
    return plots;
  }

  /**
   * Saves each of an inversion's pictures under its name. Where the machine cannot draw, the
   * listener gets one warning. This is what {@link Inversion#illustrator} takes.
   */
  public static void saveAll(InversionResult result, Path directory, Listener listener) {
    saveEach(of(result), directory, listener);
  }

  /**
   * A waveform inversion's pictures by name: {@code models}, {@code misfit}, {@code gathers} and
   * {@code illumination}.
   */
  public static SequencedMap<String, Plot> of(WaveformResult result) {
    SequencedMap<String, Plot> plots = new LinkedHashMap<>();
    plots.put("models", new Plot(() -> ImagingPlots.models(result)));
    plots.put("misfit", new Plot(() -> ImagingPlots.misfit(result)));
    plots.put("gathers", new Plot(() -> ImagingPlots.gathers(result)));
    plots.put(
        "illumination",
        new Plot(() ->
            ImagingPlots.illumination(result.start().grid().orElseThrow(), result.illumination())));
    return plots;
  }

  /** A migration's pictures by name: {@code image} and {@code illumination}. */
  public static SequencedMap<String, Plot> of(MigrationResult result) {
    SequencedMap<String, Plot> plots = new LinkedHashMap<>();
    plots.put("image", new Plot(() -> ImagingPlots.image(result)));
    plots.put(
        "illumination",
        new Plot(() -> ImagingPlots.illumination(result.grid(), result.illumination())));
    return plots;
  }

  /**
   * The same as for an inversion of travel times. A {@link WaveformInversion}'s illustrator takes
   * this.
   */
  public static void saveAll(WaveformResult result, Path directory, Listener listener) {
    saveEach(of(result), directory, listener);
  }

  /** The same, for a {@link Migration}. */
  public static void saveAll(MigrationResult result, Path directory, Listener listener) {
    saveEach(of(result), directory, listener);
  }

  private static void saveEach(Map<String, Plot> plots, Path directory, Listener listener) {
    PlotSaver saver = new PlotSaver(listener::warning);
    plots.forEach((name, plot) -> saver.save(directory.resolve(name + ".png"), plot.drawing));
  }

  /** Draws the picture. */
  public BufferedImage image() {
    return drawing.get();
  }

  /** The picture as the bytes of a PNG file. */
  public byte[] png() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      PlotSaver.encode(image(), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /**
   * Writes or replaces a PNG file, and creates any folder that is missing.
   *
   * @throws BadInputException if the name does not end in {@code .png}
   */
  public void save(Path file) {
    Targets.requirePicture(file, true);
    PlotSaver.write(image(), file);
  }

  /**
   * As {@link #save}, but where the machine cannot draw, as without fonts, the listener gets a
   * warning.
   *
   * @return whether the file was written
   */
  public boolean trySave(Path file, Listener listener) {
    Targets.requirePicture(file, true);
    return new PlotSaver(listener::warning).save(file, drawing);
  }
}
