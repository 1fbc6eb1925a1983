package org.stoneley.formats.internal.tracefile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.AtomicFile;
import org.stoneley.formats.internal.io.Folders;
import org.stoneley.formats.internal.io.Inputs;
import org.stoneley.formats.internal.io.ResultFolder;
import org.stoneley.formats.internal.trace.ShortCodes;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/** Traces as a folder of SAC files, beside which users keep files of their own. */
public final class SacFolder {
  /** Names the files that a conversion wrote. Nothing in a SAC file tells whose it is. */
  private static final String LIST = ".stoneley-files";

  private SacFolder() {}

  /** The file of each trace. */
  public static List<String> names(List<TraceHeader> headers) {
    Map<String, Integer> pieces = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (SeedId id : ids(headers)) {
      int piece = pieces.merge(id.dotted().toUpperCase(Locale.ROOT), 1, Integer::sum);
      // A blank network code would start the name with a dot, and hide the file.
      names.add(id.dotted().replaceFirst("^\\.", "") + (piece > 1 ? "." + piece : "") + ".sac");
    }
    return names;
  }

  /** Writes the files as part of a larger result, whose writer has made room for them. */
  public static void add(Path folder, List<Trace> traces) {
    List<SeedId> ids = ids(Trace.headers(traces));
    List<String> names = names(Trace.headers(traces));
    for (int t = 0; t < traces.size(); t++) {
      SacWriter.write(folder.resolve(names.get(t)), traces.get(t), ids.get(t), t + 1);
    }
  }

  /** Writes the files in place of those of an earlier conversion. */
  static void replace(Path folder, List<Trace> traces) {
    List<String> names = names(Trace.headers(traces));
    try (ResultFolder result = ResultFolder.claim(folder)) {
      ResultFolder.requireFree(folder, names, converted(folder));
      result.begin(() -> converted(folder), names, () -> false);
      AtomicFile.write(folder.resolve(LIST), String.join("\n", names));
      add(folder, traces);
      result.finish();
    }
  }

  /** Refuses a folder that lacks some of its traces, as one result or as part of a run. */
  static void requireWhole(Path folder) {
    ResultFolder.recover(folder);
    Path run = folder.toAbsolutePath().resolveSibling("");
    String inRun = folder.getFileName() + "/";
    if (ResultFolder.unfinishedIn(folder).isPresent()
        || !ResultFolder.earlierIn(folder).isEmpty()
        || ResultFolder.unfinishedIn(run).orElse(List.of()).stream()
            .anyMatch(name -> name.startsWith(inRun))) {
      throw new BadInputException(
          folder
              + " is a write that is under way or was cut short. Run its command to the end."
              + ResultFolder.earlierIn(folder).stream()
                  .map(earlier -> " Earlier traces are in " + earlier + ".")
                  .findFirst()
                  .orElse(""));
    }
  }

  static List<SeedId> ids(List<TraceHeader> headers) {
    Map<String, String> stations = SeedId.stations(headers, ShortCodes.EIGHT);
    return headers.stream().map(header -> SeedId.of(header, stations)).toList();
  }

  /** The files of the conversion that wrote here, and their list. */
  private static List<String> converted(Path folder) {
    Path list = folder.resolve(LIST);
    try {
      Set<String> own = new HashSet<>(Files.exists(list) ? Files.readAllLines(list) : List.of());
      own.add(LIST);
      return Folders.names(folder).stream().filter(own::contains).toList();
    } catch (IOException e) {
      throw Inputs.unreadable(list, e);
    }
  }
}
