package org.stoneley.waves.internal.output;

import static org.stoneley.base.internal.Numbers.showBytes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Folders;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.survey.SurveyFile;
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

  /** An unfinished survey's record, which holds its plan as a checkpoint does. */
  public static final String SURVEY_PROGRESS = "survey-progress.json";

  /** What a run writes at its end, whatever its case. */
  private static final Pattern RESULT =
      Pattern.compile(
          "run\\.json|traces\\.(csv|png)|record-section\\.png|map-(pgv|(peak|rms)_pressure-[xyz])\\.png");

  /** What a run writes on its way. */
  private static final Pattern INTERIM =
      Pattern.compile(
          "checkpoint\\.bin|snapshots\\.pvd|model-(vp|vs|density)-[xyz]\\.png"
              + "|movie-(pressure|v[xyz])-[xyz]\\d*\\.gif"
              + "|snapshots/((pressure|v[xyz])-[xyz]\\d*(-\\d{4}\\.png|\\.frames)|wavefield-\\d{4}\\.vt[iu])");

  private final Path directory;
  private final List<String> traceFiles;
  private final boolean survey;
  private @Nullable ResultFolder claimed;

  /** Takes the paths, relative to the directory, that this run's traces and maps will go to. */
  public RunDirectory(Path directory, List<String> traceFiles) {
    this(directory, traceFiles, false);
  }

  /** That of a survey which writes one file, and these pictures. */
  public static RunDirectory ofSurvey(Path directory, List<String> pictures) {
    Stream<String> own =
        Stream.of(SurveyFile.WHOLE, SurveyFile.PARTIAL, SurveyFile.JOURNAL, SURVEY_PROGRESS);
    return new RunDirectory(directory, Stream.concat(own, pictures.stream()).toList(), true);
  }

  private RunDirectory(Path directory, List<String> traceFiles, boolean survey) {
    this.survey = survey;
    this.directory = directory;
    this.traceFiles = List.copyOf(traceFiles);
  }

  public Path checkpoint() {
    return directory.resolve(survey ? SURVEY_PROGRESS : CHECKPOINT);
  }

  /**
   * Refuses a place that cannot be written, results that the user has not given up, and any run
   * that would replace its inputs or another file of the user's.
   */
  public void requireUsable(boolean force, boolean resume, List<Path> inputs) {
    Path existing = Folders.nearestExisting(directory);
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new BadInputException(
          existing + " is not a directory that can be written. Choose another output directory.");
    }
    ResultFolder.recover(directory);
    List<String> found = files();
    ResultFolder.requireApart(directory, found, inputs);
    ResultFolder.requireFree(
        directory,
        Stream.concat(traceFiles.stream(), listing().stream().filter(RunDirectory::isRunsName))
            .toList(),
        found);
    if (force) {
      return;
    }
    boolean ended = found.contains(RECORD);

    if (resume && !ended && found.contains(survey ? CHECKPOINT : SURVEY_PROGRESS)) {
      throw new BadInputException(
          "%s holds an unfinished %s. Resume it with its own case, or replace it with `force`."
              .formatted(directory, survey ? "single run" : "survey"));
    }
    List<Path> aside = ResultFolder.earlierIn(directory);
    if (!aside.isEmpty() && !resume && !ended) {
      throw new BadInputException(
          "%s holds an unfinished run, and the results that it was to replace are in %s. Go on with `resume`, start again with `force`, or move those out."
              .formatted(directory, aside.getFirst()));
    }
    if (found.isEmpty() || (resume && !ended)) {
      return;
    }
    throw new BadInputException(
        directory
            + (ended
                ? " holds a run that has ended"
                    + (resume
                        ? ", and that failed, was inaccurate or had another case, plan or formats, so there is nothing to resume."
                        : ".")
                : " holds an unfinished run, which `resume` goes on with.")
            + " Choose another directory, or replace it with `force`.");
  }

  /** Refuses a run whose snapshots and checkpoints would fill the disk. */
  public void requireRoom(long bytes, boolean force) {
    requireRoom("snapshots and checkpoints", bytes, "Ask for fewer or coarser snapshots", force);
  }

  public void requireRoomForSurvey(long bytes, boolean force) {
    requireRoom("the survey's traces", bytes, "Lengthen the sample interval", force);
  }

  private void requireRoom(String what, long bytes, String cure, boolean force) {
    long room = Folders.nearestExisting(directory).toFile().getUsableSpace();

    // Some file systems give 0 for "unknown".
    if (room > 0 && bytes > room) {
      throw new BadInputException(
          "%s has %s free, and %s need %s. %s, or choose another disk.%s"
              .formatted(
                  directory,
                  showBytes(room),
                  what,
                  showBytes(bytes),
                  cure,
                  force ? " Earlier results keep their room until the new run has ended." : ""));
    }
  }

  /**
   * Creates and locks the directory, and sets aside what this run does not go on from. That comes
   * back if the run is cut short before it has saved a checkpoint.
   */
  public ResultFolder claim(boolean resuming) {
    ResultFolder folder = ResultFolder.claim(directory);
    claimed = folder;
    try {
      deleteDrafts();
      Supplier<List<String>> replaced =
          () ->
              files().stream()
                  .filter(name ->
                      !(resuming
                          && (survey
                              ? traceFiles.contains(name)
                              : INTERIM.matcher(name).matches())))
                  .toList();
      // With nothing to bring back, the snapshots so far are worth more than an empty directory.
      boolean fresh = replaced.get().isEmpty();
      folder.begin(replaced, traceFiles, () -> (fresh && !survey) || Files.exists(checkpoint()));
      return folder;
    } catch (RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  /** Removes the pictures and snapshots of a pass that another takes the place of. */
  public void discardPictures() {
    listing().stream()
        .filter(name -> INTERIM.matcher(name).matches() && !name.equals(CHECKPOINT))
        .forEach(claimed()::delete);
  }

  /**
   * Ends the claim's hold on earlier results, now that the new record is written. They are given up
   * if the new run is done. Otherwise those that have not failed stay aside, and it says where.
   * Only a run that has failed keeps its checkpoint.
   */
  public Optional<Path> settle() {
    String status = statusIn(directory);
    if (survey) {
      claimed().delete(SURVEY_PROGRESS);
      claimed().delete(SurveyFile.JOURNAL);
    } else if (!status.equals("failed")) {
      claimed().delete(CHECKPOINT);
    }
    claimed()
        .finish(earlier ->
            (status.equals("done") && !new RunDirectory(earlier, List.of()).files().isEmpty())
                || statusIn(earlier).equals("failed")
                || Folders.names(earlier).stream()
                    .allMatch(name -> name.matches("\\..*|snapshots.*|.*\\.(png|gif)")));
    return ResultFolder.earlierIn(directory).stream().findFirst();
  }

  /** Settles a run that was killed just after it had written its record. */
  public void tidy() {
    if (ResultFolder.isClaimed(directory)) {
      try (ResultFolder folder = ResultFolder.claim(directory)) {
        claimed = folder;
        var _ = settle();
      }
    }
  }

  /** Writes the record and {@link #settle}s. */
  public Optional<Path> finish(JsonNode record) {
    byte[] json = JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsBytes(record);
    AtomicFile.write(
        directory.resolve(RECORD),
        out -> {
          out.write(json);
          out.write('\n');
        });
    return settle();
  }

  /** The files that a run has written here, as relative paths, from its record. */
  public List<String> files() {
    JsonNode record = earlierRecord();
    Optional<List<String>> unfinished = ResultFolder.unfinishedIn(directory);
    Set<String> listed = new HashSet<>(unfinished.orElse(List.of()));
    record.path("files").forEach(name -> listed.add(name.asString("")));
    List<String> present = listing();
    // A record that cannot be read is taken for a damaged one, and any other for another program's.
    boolean ofRun =
        present.contains(RECORD)
            ? !record.isObject() || record.has("case_sha256")
            : unfinished.isPresent() || CheckpointFile.isCheckpoint(checkpoint());
    return present.stream()
        .filter(name -> listed.contains(name) || (ofRun && isRunsName(name)))
        .sorted(Comparator.comparing(name -> !name.equals(RECORD)))
        .toList();
  }

  private static boolean isRunsName(String name) {
    return RESULT.matcher(name).matches() || INTERIM.matcher(name).matches();
  }

  private ResultFolder claimed() {
    return Objects.requireNonNull(claimed, "The directory is not claimed");
  }

  private static String statusIn(Path folder) {
    return new RunDirectory(folder, List.of()).earlierRecord().path("status").asString("");
  }

  /** Removes the hidden files that a killed run was writing. */
  private void deleteDrafts() {
    List<String> unfinished = ResultFolder.unfinishedIn(directory).orElse(List.of());
    for (String name : listing()) {
      String whole = name.replaceFirst("(^|/)\\.(.*)\\.part$", "$1$2");
      if (!whole.equals(name) && (unfinished.contains(whole) || isRunsName(whole))) {
        claimed().delete(name);
      }
    }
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
