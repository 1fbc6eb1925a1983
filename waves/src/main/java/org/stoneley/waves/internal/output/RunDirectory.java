package org.stoneley.waves.internal.output;

import static org.stoneley.earth.internal.Numbers.showBytes;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.AtomicFile;
import org.stoneley.formats.internal.io.Channels;
import org.stoneley.formats.internal.io.Folders;
import org.stoneley.formats.internal.io.SetAside;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * Guards a run's output directory. It knows a run's files by name, and touches no others.
 *
 * <p>{@code run.json} is written last, so it marks a run that has ended.
 */
public final class RunDirectory {
  private static final String RECORD = "run.json";
  private static final String CHECKPOINT = "checkpoint.bin";

  /** What a run writes at its end, whatever its case. */
  private static final Pattern RESULT =
      Pattern.compile(
          "run\\.json|traces\\.(csv|png)|record-section\\.png|map-(pgv|(peak|rms)_pressure-[xyz])\\.png");

  /** What a run writes on its way. */
  private static final Pattern INTERIM =
      Pattern.compile(
          "checkpoint\\.bin|snapshots\\.pvd|model-(vp|vs|density)-[xyz]\\.png"
              + "|snapshots/((pressure|v[xyz])-[xyz]\\d*-\\d{4}\\.png|wavefield-\\d{4}\\.vt[iu])");

  /** The directory's lock, which the system also frees if the process dies. */
  public interface Claim extends AutoCloseable {
    @Override
    void close();
  }

  private final Path directory;
  private final Set<String> traceFiles;
  private @Nullable SetAside earlier;

  /** Takes the paths, relative to the directory, that this run's traces and maps will go to. */
  public RunDirectory(Path directory, List<String> traceFiles) {
    this.directory = directory;
    this.traceFiles = Set.copyOf(traceFiles);
  }

  public Path checkpoint() {
    return directory.resolve(CHECKPOINT);
  }

  /** Refuses a place that cannot be written, or results that the user has not given up. */
  public void requireUsable(boolean force, boolean resume) {
    Path existing = Folders.nearestExisting(directory);
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new BadInputException(
          existing + " is not a directory that can be written. Choose another output directory.");
    }
    if (force) {
      return;
    }
    List<String> found = earlierFiles();
    boolean ended = found.contains(RECORD);
    boolean restartable = !ended && found.contains(CHECKPOINT);
    List<Path> aside = SetAside.leftIn(directory);
    if (!aside.isEmpty() && !resume && !ended) {
      throw new BadInputException(
          "%s holds an unfinished run, and the results that it was to replace are in %s. Go on with --resume, start again with --force, or move those out."
              .formatted(directory, aside.getFirst()));
    }
    if (found.isEmpty()
        || (resume && (restartable || found.stream().allMatch(INTERIM.asMatchPredicate())))) {
      return;
    }
    throw new BadInputException(
        directory
            + (ended
                ? " holds a run that has ended"
                    + (resume
                        ? ", and that failed, was inaccurate or had another case, plan or formats, so there is nothing to resume."
                        : ".")
                : restartable
                    ? " holds an unfinished run, which --resume goes on with."
                    : " already holds " + found.getLast() + ".")
            + " Choose another directory, or replace it with --force.");
  }

  /** Refuses a run whose snapshots and checkpoints would fill the disk. */
  public void requireRoom(long bytes, boolean force) {
    long room = Folders.nearestExisting(directory).toFile().getUsableSpace();

    // Some file systems give 0 for "unknown".
    if (room > 0 && bytes > room) {
      throw new BadInputException(
          "%s has %s free, and snapshots and checkpoints need %s. Ask for fewer or coarser snapshots, or choose another disk.%s"
              .formatted(
                  directory,
                  showBytes(room),
                  showBytes(bytes),
                  force ? " Earlier results keep their room until the new run has ended." : ""));
    }
  }

  /**
   * Creates and locks the directory, and sets aside what this run does not go on from. That comes
   * back if the run is cut short before it has saved a checkpoint.
   */
  public Claim claim(boolean resuming) {
    try {
      Files.createDirectories(directory);
      Claim lock = new RunLock(directory);
      try {
        SetAside aside = clear(resuming);
        earlier = aside;
        return () -> {
          try (lock) {
            aside.close();
          }
        };
      } catch (IOException | RuntimeException e) {
        lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw Channels.unwritable(directory, e);
    }
  }

  /** Removes the pictures and snapshots of a pass that another takes the place of. */
  public void discardPictures() {
    try {
      for (String name : listing()) {
        if (INTERIM.matcher(name).matches() && !name.equals(CHECKPOINT)) {
          SetAside.delete(directory.resolve(name));
        }
      }
    } catch (IOException e) {
      throw Channels.unwritable(directory, e);
    }
  }

  /**
   * Ends the claim's hold on earlier results, now that the new record is written. They are given up
   * if the new run is done. Otherwise those that have not failed stay aside, and it says where.
   */
  public Optional<Path> settle() {
    SetAside aside = Objects.requireNonNull(earlier, "The directory is not claimed");
    if (statusIn(directory).equals("done")) {
      aside.discard();
    } else {
      aside.discard(folder ->
          statusIn(folder).equals("failed") || !Files.exists(folder.resolve("traces.csv")));
    }
    return SetAside.leftIn(directory).stream().findFirst();
  }

  private static String statusIn(Path folder) {
    return new RunDirectory(folder, List.of()).earlierRecord().path("status").asString("");
  }

  /** Writes the record and {@link #settle}s. Only a run that has failed keeps its checkpoint. */
  public Optional<Path> finish(JsonNode record) {
    byte[] json = JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsBytes(record);
    AtomicFile.write(
        directory.resolve(RECORD),
        out -> {
          out.write(json);
          out.write('\n');
        });
    Optional<Path> kept = settle();
    try {
      if (!record.path("status").asString("").equals("failed")) {
        SetAside.delete(checkpoint());
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot remove " + checkpoint() + ": " + e, e);
    }
    return kept;
  }

  private SetAside clear(boolean resuming) throws IOException {
    for (String name : listing()) {
      if (name.endsWith(".part") && isOurs(name.replaceFirst("(^|/)\\.(.*)\\.part$", "$1$2"))) {
        Files.delete(directory.resolve(name));
      }
    }
    Supplier<List<String>> replaced =
        () ->
            earlierFiles().stream()
                .filter(name -> !(resuming && INTERIM.matcher(name).matches()))
                .sorted(Comparator.comparing(name -> !name.equals(RECORD)))
                .toList();
    // With nothing to bring back, the snapshots so far are worth more than an empty directory.
    boolean fresh = replaced.get().isEmpty();
    return SetAside.in(directory, replaced, () -> fresh || Files.exists(checkpoint()));
  }

  private List<String> earlierFiles() {
    Set<String> recorded = Set.copyOf(recordedFiles());
    return listing().stream().filter(name -> recorded.contains(name) || isOurs(name)).toList();
  }

  /** SAC's folder is one result, so a run that writes it replaces every trace in it. */
  private boolean isOurs(String name) {
    return traceFiles.contains(name.matches("(?i)sac/.*\\.sac") ? "sac" : name)
        || RESULT.matcher(name).matches()
        || INTERIM.matcher(name).matches();
  }

  /** An earlier run's {@code run.json}, or a missing node if there is none that can be read. */
  public JsonNode earlierRecord() {
    try {
      return JsonMapper.shared().readTree(directory.resolve(RECORD));
    } catch (JacksonException e) {
      return MissingNode.getInstance();
    }
  }

  /** Whether all the trace files that this run would write are there. */
  public boolean hasTraces() {
    // Not every method has a mesh.
    return traceFiles.stream()
        .filter(name -> !name.equals(MapFiles.MESH))
        .map(directory::resolve)
        .allMatch(Files::exists);
  }

  /** The trace files that an earlier run says it wrote. */
  private List<String> recordedFiles() {
    JsonNode files = earlierRecord().path("files");
    return files.valueStream().filter(JsonNode::isString).map(JsonNode::stringValue).toList();
  }

  /** The files in the directory and in the folders that runs make, as relative paths. */
  private List<String> listing() {
    List<String> names = new ArrayList<>();
    for (String folder : List.of("", "sac/", "snapshots/")) {
      if (Files.isDirectory(directory.resolve(folder))) {
        try (Stream<Path> files = Files.list(directory.resolve(folder))) {
          files
              .filter(Files::isRegularFile)
              .sorted()
              .forEach(f -> names.add(folder + f.getFileName()));
        } catch (IOException e) {
          throw new BadInputException(
              "Cannot list " + directory + ": " + e + ". Choose another output directory.", e);
        }
      }
    }
    return names;
  }
}
