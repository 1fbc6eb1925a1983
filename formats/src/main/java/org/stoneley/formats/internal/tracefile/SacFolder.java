package org.stoneley.formats.internal.tracefile;

import edu.sc.seis.seisFile.sac.SacHeader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.base.internal.Folders;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.trace.ShortCodes;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/** Traces as a folder of SAC files, beside which users keep files of their own. */
public final class SacFolder {
  /** In {@code kdatrd}, marks a file of a converted folder, which the next conversion replaces. */
  static final String CONVERTED = "Stoneley";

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
    write(folder, traces, false);
  }

  private static void write(Path folder, List<Trace> traces, boolean converted) {
    List<SeedId> ids = ids(Trace.headers(traces));
    List<String> names = names(Trace.headers(traces));
    for (int t = 0; t < traces.size(); t++) {
      SacWriter.write(folder.resolve(names.get(t)), traces.get(t), ids.get(t), t + 1, converted);
    }
  }

  /** Writes the files in place of those of an earlier conversion. */
  static void replace(Path folder, List<Trace> traces) {
    List<String> names = names(Trace.headers(traces));
    try (ResultFolder result = ResultFolder.claim(folder)) {
      ResultFolder.requireFree(folder, names, converted(folder));
      result.begin(() -> converted(folder), names, () -> false);
      write(folder, traces, true);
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

  private static List<String> converted(Path folder) {
    return Folders.names(folder).stream()
        .filter(name -> isConverted(folder.resolve(name)))
        .toList();
  }

  /** A conversion marks its files, and names each by the codes in its header. */
  private static boolean isConverted(Path file) {
    if (!SacReader.hasExtension(file) || !Files.isRegularFile(file)) {
      return false;
    }
    try {
      SacHeader sac = new SacHeader(file.toFile());
      String codes =
          Stream.of(sac.getKnetwk(), sac.getKstnm(), sac.getKhole(), sac.getKcmpnm())
              .map(code -> code.replace("-12345", "").trim())
              .collect(Collectors.joining("."))
              .replaceFirst("^\\.", "");
      return sac.getKdatrd().equals(CONVERTED)
          && file.getFileName().toString().matches(Pattern.quote(codes) + "(\\.\\d+)?\\.sac");
    } catch (IOException notSac) {
      return false;
    }
  }
}
