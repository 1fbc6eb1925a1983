package org.stoneley.imaging.internal.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Folders;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.earth.RegularGrid;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.SegyVolume;
import org.stoneley.imaging.internal.data.RecordedData;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The folder of an inversion or a migration. Its state is saved as the work goes, and its report is
 * written last, which marks the result as whole. An earlier result waits aside until then.
 */
public final class ImagingFolder implements AutoCloseable {
  private static final String STATE = "state.bin";
  private static final String REPORT = "report.json";
  private static final String FILES = "files";
  private static final String FORMAT = "format";
  private static final String FORMAT_NAME = "stoneley-imaging";

  private final Path path;
  private final ResultFolder claim;
  private final String fingerprint;
  private final List<String> planned;
  private Optional<ImagingState> saved = Optional.empty();

  private ImagingFolder(Path path, String fingerprint, List<String> results) {
    this.path = path;
    this.fingerprint = fingerprint;
    planned = Stream.concat(Stream.of(REPORT, STATE), results.stream()).toList();
    claim = ResultFolder.claim(path);
  }

  /**
   * Takes a folder for a job, unless that would lose anything that the settings do not give up.
   *
   * @param results the names of the files that it may write, beside the state and the report
   */
  public static ImagingFolder open(
      Path path,
      ImagingSettings settings,
      String fingerprint,
      List<String> results,
      List<Path> inputs) {
    if (Files.exists(path) && !Files.isDirectory(path)) {
      throw new BadInputException(path + " is not a directory. Choose another `output`.");
    }
    var folder = new ImagingFolder(path, fingerprint, results);
    try {
      folder.begin(settings, inputs);
      return folder;
    } catch (RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  private void begin(ImagingSettings settings, List<Path> inputs) {
    List<String> earlier = present(ResultFolder.unfinishedIn(path).orElseGet(this::reported));
    if (settings.resume && earlier.contains(STATE)) {
      saved = ImagingState.read(path.resolve(STATE), fingerprint);
      if (saved.isPresent()) {
        return;
      }
      if (!settings.force) {
        throw new BadInputException(
            path
                + " holds the work of another case, or of other settings. Give those again, or start anew with `force`.");
      }
    }
    if (!earlier.isEmpty() && !settings.force) {
      throw new BadInputException(
          path
              + (earlier.contains(REPORT)
                  ? " holds a result. Replace it with `force`"
                  : " holds unfinished work. Go on with `resume`, or start again with `force`")
              + ", or choose another directory.");
    }
    ResultFolder.requireFree(path, planned, earlier);
    ResultFolder.requireApart(path, earlier, inputs);
    // The first listing is of the earlier result, and any later one of this job's own files.
    Iterator<List<String>> first = List.of(earlier).iterator();
    claim.begin(
        () -> first.hasNext() ? first.next() : present(planned),
        planned,
        () -> Files.exists(path.resolve(STATE)));
  }

  /** Only plain names count, whatever a file lists. */
  private List<String> present(List<String> names) {
    return names.stream().filter(Folders.names(path)::contains).toList();
  }

  /** The files of a finished result. Another program's report lists none. */
  private List<String> reported() {
    try {
      JsonNode report =
          Files.isRegularFile(path.resolve(REPORT))
              ? JsonMapper.shared().readTree(path.resolve(REPORT))
              : null;
      return report != null && report.path(FORMAT).asString("").equals(FORMAT_NAME)
          ? report.path(FILES).valueStream().map(name -> name.asString("")).toList()
          : List.of();
    } catch (JacksonException other) {
      return List.of();
    }
  }

  public Path path() {
    return path;
  }

  /** What to resume from. */
  public Optional<ImagingState> saved() {
    return saved;
  }

  /** Whether the state that was resumed has its results here already. */
  public boolean isFinished() {
    return saved.isPresent()
        && Files.exists(path.resolve(REPORT))
        && ResultFolder.unfinishedIn(path).isEmpty();
  }

  public void save(ImagingState state) {
    state.write(path.resolve(STATE), fingerprint);
  }

  /** The names that {@link #writeGrid} gives its files. */
  public static Stream<String> gridFiles(String name, RegularGrid grid) {
    return grid.nz() > Short.MAX_VALUE
        ? Stream.of(name + ".f32")
        : Stream.of(name + ".f32", name + ".sgy");
  }

  /** Writes raw floats, and SEG-Y if that can hold them. */
  public void writeGrid(String name, RegularGrid grid, float[] values) {
    int nz = grid.nz();
    var volume =
        new SegyVolume(
            new SegyVolume.Shape(grid.nx(), grid.ny(), nz),
            column -> Arrays.copyOfRange(values, column * nz, (column + 1) * nz));
    volume.writeRaw(path.resolve(name + ".f32"));
    gridFiles(name, grid)
        .skip(1)
        .forEach(segy -> volume.writeSegy(path.resolve(segy), Dialect.SEGY));
  }

  /**
   * Writes the report, with what every job says of its grid and its data, and removes earlier
   * results.
   */
  public void finish(String command, ImagingProblem problem, Map<String, Object> figures) {
    RegularGrid grid = problem.grid();
    List<Integer> axes = problem.domain().axes();
    RecordedData data = problem.data();
    ObjectNode report =
        JsonMapper.shared()
            .createObjectNode()
            .put(FORMAT, FORMAT_NAME)
            .put("version", 1)
            .put("command", command);
    report
        .putObject("grid")
        .putPOJO("origin", problem.domain().coordinates(grid.origin()))
        .putPOJO("spacing", problem.domain().coordinates(grid.spacing()))
        .putPOJO("shape", axes.stream().map(grid::count).toList());
    report
        .put("shots", data.shots().size())
        .put("traces", data.traces())
        .put("dead_traces", data.leftOut().dead())
        .put("non_finite_traces", data.leftOut().notFinite())
        .put("wavelet", data.estimatesWavelet() ? "estimated" : "given");
    figures.forEach(report::putPOJO);
    report.putPOJO(
        FILES,
        planned.stream()
            .filter(name -> name.equals(REPORT) || Files.exists(path.resolve(name)))
            .toList());
    AtomicFile.write(
        path.resolve(REPORT),
        JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(report) + "\n");
    claim.finish();
  }

  @Override
  public void close() {
    claim.close();
  }
}
