package org.stoneley.tomography.internal.invert;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Inputs;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.formats.BadInputException;
import org.stoneley.tomography.internal.grid.GridSheet;
import org.stoneley.tomography.internal.grid.InversionGrid;
import org.stoneley.tomography.internal.predict.StationTerms;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** The directory of an inversion. Its report is written last, and marks it as finished. */
public record Folder(Path path) {
  static final int VERSION = 1;
  static final String MODEL = "model.geotess";
  static final String TABLE = "model-1d.nd";
  static final String REPORT = "report.json";
  static final String STATIONS = "stations.csv";
  static final String EVENTS = "events.csv";
  static final String NODES = "nodes.csv";
  static final String RESIDUALS = "residuals.csv";
  static final String COVARIANCE = "covariance.bin";
  private static final String GRID = "grid.json";
  private static final String CHECKPOINT = "checkpoint.json";
  private static final String SUCCESSOR = "stoneley-next";

  /** The plots that a command may add. */
  private static final List<String> PLOTS =
      List.of(
          "slices",
          "slices-s",
          "slices-vp-vs",
          "model-1d",
          "sections",
          "sections-s",
          "coverage",
          "coverage-s",
          "residuals",
          "l-curve",
          "checkerboard",
          "uncertainty",
          "resolution");

  /** The files of a covariance and of a checkerboard, which not every inversion has. */
  private static final List<String> OF_COVARIANCE =
      List.of(COVARIANCE, "uncertainty.png", "resolution.png");

  private static final List<String> OF_CHECKERBOARD = List.of("checkerboard.png");

  private static final JsonMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .build();

  /** A sheet of a radial model has no vertices and no triangles. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record StoredSheet(
      Wave wave, boolean crust, double depthKm, double[] vertices, int[] triangles) {}

  record StoredGrid(
      int version,
      List<StoredSheet> sheets,
      List<StationTerms.Key> stations,
      int events,
      int perEvent) {}

  public boolean isFinished() {
    return Files.isRegularFile(file(REPORT)) && Files.isRegularFile(file(MODEL));
  }

  public boolean isInterrupted() {
    return !isFinished() && Files.isRegularFile(file(GRID));
  }

  /** The files of an earlier inversion that are here. */
  public List<Path> contents() {
    List<String> others = notWritten();
    return Stream.concat(
            Stream.of(
                REPORT,
                CHECKPOINT,
                MODEL,
                STATIONS,
                EVENTS,
                NODES,
                RESIDUALS,
                COVARIANCE,
                GRID,
                TABLE),
            PLOTS.stream().map(plot -> plot + ".png"))
        .filter(name -> !others.contains(name))
        .map(this::file)
        .filter(Files::exists)
        .toList();
  }

  /** The optional files that a finished inversion has not written, by the columns of its nodes. */
  private List<String> notWritten() {
    if (!isFinished() || !Files.isRegularFile(file(NODES))) {
      return List.of();
    }
    try (Stream<String> lines = Files.lines(file(NODES), StandardCharsets.ISO_8859_1)) {
      String columns = lines.findFirst().orElse("");
      return optional(!columns.contains("sigma_percent"), !columns.contains("checker_in_percent"));
    } catch (IOException e) {
      throw Inputs.unreadable(file(NODES), e);
    }
  }

  private static List<String> optional(boolean covariance, boolean checkerboard) {
    return Stream.concat(
            OF_COVARIANCE.stream().filter(_ -> covariance),
            OF_CHECKERBOARD.stream().filter(_ -> checkerboard))
        .toList();
  }

  public Path file(String name) {
    return path.resolve(name);
  }

  public JsonNode report() {
    return read(REPORT, JsonNode.class);
  }

  /** Where an inversion that is to replace this one works, so that this one stays whole. */
  public Folder successor() {
    return new Folder(file(SUCCESSOR));
  }

  public void create() {
    try {
      Files.createDirectories(path);
    } catch (IOException e) {
      throw Channels.unwritable(path, e);
    }
  }

  /** Replaces this inversion with its successor, which is finished. */
  public void succeed(ResultFolder claim) {
    successor().tidy();
    claim.replace(names(), successor().path);
  }

  /** Removes the checkpoint of a finished inversion, which a kill may have left. */
  public void tidy() {
    delete(file(CHECKPOINT));
  }

  /** Refuses to write over files that have an inversion's names, and are not of one. */
  public void requireOwn(boolean covariance, boolean checkerboard) {
    boolean begun = isFinished() || isInterrupted();
    ResultFolder.requireFree(path, names(), begun ? names() : List.of());
    ResultFolder.requireFree(path, optional(covariance, checkerboard), names());
  }

  private List<String> names() {
    return contents().stream().map(file -> file.getFileName().toString()).toList();
  }

  /** Clears away an earlier inversion, and starts one on these unknowns. */
  void begin(Unknowns unknowns) {
    contents().forEach(Folder::delete);
    List<StoredSheet> sheets = new ArrayList<>();
    for (GridSheet sheet : unknowns.grid.sheets()) {
      Tessellation t = sheet.tessellation();
      int[] triangles =
          IntStream.range(0, 3 * t.triangleCount()).map(i -> t.corner(i / 3, i % 3)).toArray();
      sheets.add(
          new StoredSheet(
              sheet.wave(),
              sheet.crust(),
              sheet.depth(),
              sheet.level()
                  ? new double[0]
                  : Tessellation.pack(sheet.nodes().mapToObj(sheet::direction).toList()),
              sheet.level() ? new int[0] : triangles));
    }
    write(
        GRID,
        JSON.writer(),
        new StoredGrid(VERSION, sheets, unknowns.stations, unknowns.events, unknowns.perEvent));
  }

  Unknowns unknowns() {
    try {
      return unknowns(read(GRID, StoredGrid.class));
    } catch (IllegalArgumentException e) {
      throw damaged(GRID, e.getMessage(), e);
    }
  }

  private static Unknowns unknowns(StoredGrid stored) {
    if (stored.sheets().isEmpty()
        || stored.events() < 0
        || stored.events() > 1 << 28
        || !List.of(0, 1, 4).contains(stored.perEvent())) {
      throw new IllegalArgumentException("a count is wrong");
    }
    List<GridSheet> sheets = new ArrayList<>();
    for (StoredSheet sheet : stored.sheets()) {
      boolean level = sheet.vertices().length == 0 && sheet.triangles().length == 0;
      int first = sheets.isEmpty() ? 0 : new InversionGrid(sheets).nodes();
      sheets.add(
          new GridSheet(
              sheet.wave(),
              sheet.crust(),
              sheet.depthKm(),
              level
                  ? Tessellation.of(_ -> null)
                  : new Tessellation(sheet.vertices(), sheet.triangles()),
              first,
              level));
    }
    return new Unknowns(
        new InversionGrid(sheets), stored.stations(), stored.events(), stored.perEvent());
  }

  void save(State state) {
    write(CHECKPOINT, JSON.writer(), state);
  }

  Optional<State> checkpoint() {
    return Files.isRegularFile(file(CHECKPOINT))
        ? Optional.of(read(CHECKPOINT, State.class))
        : Optional.empty();
  }

  void finish(Map<String, Object> report) {
    write(REPORT, JSON.writerWithDefaultPrettyPrinter(), report);
    tidy();
  }

  private void write(String name, ObjectWriter writer, Object value) {
    AtomicFile.write(file(name), writer.writeValueAsString(value) + "\n");
  }

  private <T> T read(String name, Class<T> type) {
    try {
      JsonNode tree = JSON.readTree(Files.readAllBytes(file(name)));
      if (!tree.isObject()) {
        throw new BadInputException(file(name) + " is empty or damaged. Copy it again.");
      }
      if (tree.path("version").asInt(0) > (name.equals(CHECKPOINT) ? State.VERSION : VERSION)) {
        throw new BadInputException(
            file(name) + " was written by a later Stoneley. Upgrade this one.");
      }
      return JSON.treeToValue(tree, type);
    } catch (IOException e) {
      throw Inputs.unreadable(file(name), e);
    } catch (JacksonException e) {
      throw damaged(name, e.getOriginalMessage(), e);
    }
  }

  private BadInputException damaged(String name, @Nullable String how, Exception cause) {
    return new BadInputException(
        "%s is damaged (%s). Copy it again.".formatted(file(name), how), cause);
  }

  private static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new UncheckedIOException(file + " cannot be removed: " + Inputs.reason(e), e);
    }
  }
}
