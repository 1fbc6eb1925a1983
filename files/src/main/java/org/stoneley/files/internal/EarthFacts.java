package org.stoneley.files.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.modelfile.Crust1;
import org.stoneley.earth.internal.modelfile.ModelFiles;
import org.stoneley.formats.internal.bulletin.DelayFiles;
import org.stoneley.formats.internal.bulletin.StationFiles;
import org.stoneley.formats.internal.geotess.GeoTessGrid;
import org.stoneley.formats.internal.geotess.GeoTessModel;
import org.stoneley.formats.internal.geotess.GeoTessReader;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.picks.PickFiles;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.report.InversionFacts;

/** Describes models of the whole Earth, and tells apart the files that go with them. */
final class EarthFacts {
  private EarthFacts() {}

  /** Empty if the path is, by its name and its first bytes, none of those. */
  static Optional<Map<String, String>> of(Path path, Consumer<String> warnings) {
    Folder folder = new Folder(path);
    if (folder.isFinished() || folder.isInterrupted()) {
      return Optional.of(
          folder.isFinished()
              ? InversionFacts.of(folder)
              : Map.of("inversion", "interrupted; invert `resume` continues it"));
    }
    if (Files.isRegularFile(path) && (GeoTessReader.isModel(path) || GeoTessReader.isGrid(path))) {
      return Optional.of(
          GeoTessReader.isGrid(path)
              ? ofGrid(GeoTessReader.readGrid(path))
              : ofGeoTess(GeoTessReader.readModel(path)));
    }
    if (ModelFiles.isModel(path)) {
      return Optional.of(ofModel(path, warnings));
    }
    if (Files.isRegularFile(path.resolve("crust1.bnds"))) {
      return Optional.of(
          ofModel(Crust1.over(ModelFiles.read("ak135", ReferenceEllipsoid.WGS84, warnings), path)));
    }
    if (String.valueOf(path.getFileName()).matches("crust1\\.(bnds|vp|vs)")) {
      Map<String, String> facts = new LinkedHashMap<>();
      facts.put("format", "one of CRUST1.0's three tables");
      facts.put(
          "values",
          Numbers.range(Arrays.stream(Crust1.table(path)).flatMapToDouble(Arrays::stream)));
      return Optional.of(facts);
    }
    if (DelayFiles.isOne(path)) {
      return Optional.of(PickFacts.ofDelays(path));
    }
    if (PickFiles.holdsPicks(path)) {
      return Optional.of(
          PickFacts.ofPicks(PickFiles.read(path, null, RequiredColumns.NOTHING, warnings)));
    }
    return StationFiles.isList(path)
        ? Optional.of(PickFacts.ofStations(StationFiles.read(path), warnings))
        : Optional.empty();
  }

  static Map<String, String> ofModel(Path file, Consumer<String> warnings) {
    return ofModel(ModelFiles.read(file.toString(), ReferenceEllipsoid.WGS84, warnings));
  }

  private static Map<String, String> ofGrid(GeoTessGrid grid) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "GeoTess grid");
    facts.put("vertices", Numbers.count(grid.vertexCount()));
    facts.put(
        "triangles",
        grid.tessellations().stream()
            .map(corners -> Numbers.count(corners.length / 3))
            .collect(Collectors.joining("; ")));
    return facts;
  }

  private static Map<String, String> ofGeoTess(GeoTessModel model) {
    Map<String, String> facts = ofGrid(model.grid());
    facts.put("format", model.isSurface() ? "GeoTess surface" : "GeoTess model");
    facts.put("description", model.description());
    facts.put("shape", model.shape());
    facts.put(
        "layers",
        model.layers().stream().map(GeoTessModel.Layer::name).collect(Collectors.joining(", ")));
    int count = model.attributes().size();
    for (int k = 0; k < count; k++) {
      int first = k;
      DoubleStream values =
          Arrays.stream(model.profiles())
              .flatMap(Arrays::stream)
              .flatMapToDouble(profile ->
                  IntStream.range(0, profile.values().length / count)
                      .mapToDouble(i -> profile.values()[i * count + first]));
      facts.put(model.attributes().get(k), Numbers.range(values) + " " + model.units().get(k));
    }
    return facts;
  }

  private static Map<String, String> ofModel(TessellatedModel model) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("model", model.description());
    if (model.ellipsoid().radius() != ReferenceEllipsoid.RADIUS) {
      facts.put("planet's radius", model.ellipsoid().radius() + " km");
    }
    for (int i = model.layers().size() - 1; i >= 0; i--) {
      Layer layer = model.layers().get(i);
      List<Profile> profiles = layer.profiles();
      facts.put(
          "layer " + i,
          "top at %s km, vp %s, vs %s km/s%s"
              .formatted(
                  Numbers.range(
                      profiles.stream()
                          .mapToDouble(profile ->
                              Math.rint(100 * (model.ellipsoid().radius() - profile.top())) / 100)),
                  speeds(profiles, Wave.P),
                  speeds(profiles, Wave.S),
                  profiles.stream().distinct().count() > 1
                      ? ", " + Numbers.count(profiles.size()) + " vertices"
                      : ""));
    }
    return facts;
  }

  private static String speeds(List<Profile> profiles, Wave wave) {
    return Numbers.range(
        profiles.stream()
            .flatMapToDouble(profile ->
                IntStream.range(0, profile.radii().length)
                    .mapToDouble(i -> 1 / profile.slowness(wave)[i])));
  }
}
