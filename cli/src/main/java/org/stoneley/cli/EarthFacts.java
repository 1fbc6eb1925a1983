package org.stoneley.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.modelfile.Crust1;
import org.stoneley.earth.internal.modelfile.ModelFiles;
import org.stoneley.formats.internal.bulletin.StationFiles;
import org.stoneley.formats.internal.bulletin.StationList;
import org.stoneley.formats.internal.geotess.GeoTessGrid;
import org.stoneley.formats.internal.geotess.GeoTessModel;
import org.stoneley.formats.internal.geotess.GeoTessReader;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Need;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickFiles;
import org.stoneley.tomography.internal.picks.PickTable;
import tools.jackson.databind.JsonNode;

/** Describes models of the whole Earth, inversions, picks and lists of stations. */
final class EarthFacts {
  private EarthFacts() {}

  /** Empty if the path is, by its name and its first bytes, none of those. */
  static Optional<Map<String, String>> of(Path path, Consumer<String> warnings) {
    Folder folder = new Folder(path);
    if (folder.isFinished() || folder.isInterrupted()) {
      return Optional.of(
          folder.isFinished()
              ? ofInversion(folder)
              : Map.of("inversion", "interrupted; invert --resume continues it"));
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
          ofModel(Crust1.over(ModelFiles.read("ak135", Figure.WGS84, warnings), path)));
    }
    if (String.valueOf(path.getFileName()).matches("crust1\\.(bnds|vp|vs)")) {
      Map<String, String> facts = new LinkedHashMap<>();
      facts.put("format", "one of CRUST1.0's three tables");
      facts.put("values", range(Arrays.stream(Crust1.table(path)).flatMapToDouble(Arrays::stream)));
      return Optional.of(facts);
    }
    if (PickFiles.holdsPicks(path)) {
      return Optional.of(ofPicks(PickFiles.read(path, null, Need.NOTHING, warnings)));
    }
    return StationFiles.isList(path)
        ? Optional.of(ofStations(StationFiles.read(path), warnings))
        : Optional.empty();
  }

  static Map<String, String> ofModel(Path file, Consumer<String> warnings) {
    return ofModel(ModelFiles.read(file.toString(), Figure.WGS84, warnings));
  }

  private static Map<String, String> ofStations(StationList list, Consumer<String> warnings) {
    list.doubts().forEach(warnings);
    List<StationList.Site> sites = list.sites();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "list of stations");
    facts.put("stations", Show.count(list.size()));
    facts.put("latitudes", range(sites.stream().mapToDouble(StationList.Site::latitude)));
    facts.put("longitudes", range(sites.stream().mapToDouble(StationList.Site::longitude)));
    facts.put("elevations", range(sites.stream().mapToDouble(StationList.Site::elevation)) + " m");
    return facts;
  }

  static Map<String, String> ofInversion(Folder folder) {
    JsonNode report = folder.report();
    JsonNode misfits = report.path("misfits");
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("model", report.path("model").asString(""));
    facts.put(
        "picks",
        "%s with rays, of %s; %s outliers"
            .formatted(
                count(report.path("status").path("ok")),
                count(report.path("picks")),
                count(report.path("outliers"))));
    facts.put(
        "unknowns",
        "%s nodes, %s station terms"
            .formatted(count(report.path("nodes")), count(report.path("station_terms"))));
    facts.put(
        "regularisation",
        "damping %s, smoothing %s"
            .formatted(digits(report.path("damping")), digits(report.path("smoothing"))));
    facts.put("iterations", count(report.path("iterations")));
    facts.put(
        "rms",
        "%s s, from %s s"
            .formatted(
                digits(misfits.path(misfits.size() - 1).path("rms")),
                digits(misfits.path(0).path("rms"))));
    facts.put(
        "weighted rms",
        "%s s, from %s s"
            .formatted(
                digits(misfits.path(misfits.size() - 1).path("weighted_rms")),
                digits(misfits.path(0).path("weighted_rms"))));
    facts.put(
        "variance reduction",
        Show.digits(100 * report.path("variance_reduction").asDouble(Double.NaN), 3) + "%");
    if (report.has("checkerboard")) {
      JsonNode test = report.path("checkerboard");
      facts.put(
          "checkerboard",
          "correlation %s, with squares of %s degrees"
              .formatted(digits(test.path("correlation")), digits(test.path("size_deg"))));
    }
    if (report.has("resolved_nodes")) {
      facts.put("resolved nodes", digits(report.path("resolved_nodes")));
    }
    return facts;
  }

  private static String count(JsonNode number) {
    return Show.count(number.asLong(0));
  }

  private static String digits(JsonNode number) {
    return Show.digits(number.asDouble(Double.NaN), 3);
  }

  private static Map<String, String> ofGrid(GeoTessGrid grid) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "GeoTess grid");
    facts.put("vertices", Show.count(grid.vertexCount()));
    facts.put(
        "triangles",
        grid.tessellations().stream()
            .map(corners -> Show.count(corners.length / 3))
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
      facts.put(model.attributes().get(k), range(values) + " " + model.units().get(k));
    }
    return facts;
  }

  private static Map<String, String> ofModel(TessellatedModel model) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("model", model.description());
    for (int i = model.layers().size() - 1; i >= 0; i--) {
      Layer layer = model.layers().get(i);
      List<Profile> profiles = layer.profiles();
      facts.put(
          "layer " + i,
          "top at %s km, vp %s, vs %s km/s%s"
              .formatted(
                  range(
                      profiles.stream()
                          .mapToDouble(
                              profile -> Math.rint(100 * (Figure.RADIUS - profile.top())) / 100)),
                  speeds(profiles, Wave.P),
                  speeds(profiles, Wave.S),
                  profiles.stream().distinct().count() > 1
                      ? ", " + Show.count(profiles.size()) + " vertices"
                      : ""));
    }
    return facts;
  }

  private static String speeds(List<Profile> profiles, Wave wave) {
    return range(
        profiles.stream()
            .flatMapToDouble(profile ->
                IntStream.range(0, profile.radii().length)
                    .mapToDouble(i -> 1 / profile.slowness(wave)[i])));
  }

  private static Map<String, String> ofPicks(PickTable table) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("picks", Show.count(table.picks().size()));
    facts.put("events", Show.count(table.events().stream().map(Event::name).distinct().count()));
    facts.put("stations", Show.count(table.picks().stream().map(Pick::station).distinct().count()));
    facts.put("phases", phases(table.picks().stream().filter(pick -> pick.phase() != null)));
    facts.put("not traced", phases(table.picks().stream().filter(pick -> pick.phase() == null)));
    return facts;
  }

  private static String phases(Stream<Pick> picks) {
    String listed =
        picks
            .collect(Collectors.groupingBy(Pick::phaseName, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(phase ->
                (phase.getKey().isEmpty() ? "(unnamed)" : phase.getKey()) + " " + phase.getValue())
            .collect(Collectors.joining(", "));
    return listed.isEmpty() ? "none" : listed;
  }

  private static String range(DoubleStream values) {
    DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
    if (range.getCount() == 0) {
      return "none";
    }
    String low = Show.digits(range.getMin(), 5);
    String high = Show.digits(range.getMax(), 5);
    return low.equals(high) ? low : low + " to " + high;
  }
}
