package org.stoneley.waves.internal.output;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.stoneley.earth.internal.Numbers.showBytes;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.AtomicFile;
import org.stoneley.formats.internal.io.Channels;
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
  private static final String LOCK = ".stoneley-lock";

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
    Path existing = nearestExisting();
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
    if (found.isEmpty()
        || (resume && (restartable || found.stream().allMatch(INTERIM.asMatchPredicate())))) {
      return;
    }
    throw new BadInputException(
        directory
            + (ended
                ? " holds a run that has ended"
                    + (resume
                        ? ", and that failed or had another case, plan or formats, so there is nothing to resume."
                        : ".")
                : restartable
                    ? " holds an unfinished run, which --resume goes on with."
                    : " already holds " + found.getLast() + ".")
            + " Choose another directory, or replace it with --force.");
  }

  /** Refuses a run whose snapshots and checkpoints would fill the disk. */
  public void requireRoom(long bytes, boolean force) {
    long room = nearestExisting().toFile().getUsableSpace();
    if (force) {
      room +=
          earlierFiles().stream()
              .mapToLong(name -> directory.resolve(name).toFile().length())
              .sum();
    }
    // Some file systems give 0 for "unknown".
    if (room > 0 && bytes > room) {
      throw new BadInputException(
          "%s has %s free, and snapshots and checkpoints need %s. Ask for fewer or coarser snapshots, or choose another disk."
              .formatted(directory, showBytes(room), showBytes(bytes)));
    }
  }

  /** Creates and locks the directory, then removes what this run does not go on from. */
  public Claim claim(boolean resuming) {
    try {
      Files.createDirectories(directory);
      Claim claim = lock();
      try {
        clear(resuming);
      } catch (IOException e) {
        claim.close();
        throw e;
      }
      return claim;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot prepare " + directory + ": " + e, e);
    }
  }

  /** Writes the record. A run that is done has no more use for its checkpoint. */
  public void finish(JsonNode record, boolean done) {
    byte[] json = JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsBytes(record);
    AtomicFile.write(
        directory.resolve(RECORD),
        out -> {
          out.write(json);
          out.write('\n');
        });
    try {
      if (done) {
        Files.deleteIfExists(checkpoint());
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot remove " + checkpoint() + ": " + e, e);
    }
  }

  private Claim lock() throws IOException {
    FileChannel channel = FileChannel.open(directory.resolve(LOCK), CREATE, WRITE);
    if (Channels.isLockedElsewhere(channel)) {
      channel.close();
      throw new BadInputException(
          "Another run is writing to " + directory + ". Wait for it, or choose another directory.");
    }
    return () -> {
      try (channel) {
        Files.deleteIfExists(directory.resolve(LOCK));
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot unlock " + directory + ": " + e, e);
      }
    };
  }

  private void clear(boolean resuming) throws IOException {
    for (String name : earlierFiles()) {
      if (!(resuming && INTERIM.matcher(name).matches())) {
        Files.delete(directory.resolve(name));
      }
    }
    for (String name : listing()) {
      if (name.endsWith(".part") && isOurs(name.replaceFirst("(^|/)\\.(.*)\\.part$", "$1$2"))) {
        Files.delete(directory.resolve(name));
      }
    }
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

  private Path nearestExisting() {
    Path path = directory.toAbsolutePath();
    while (!Files.exists(path, LinkOption.NOFOLLOW_LINKS) && path.getParent() != null) {
      path = path.getParent();
    }
    return path;
  }
}
