package org.stoneley.formats.internal.tracefile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * An entry in an index of continuous data: where a run of one channel's samples lies, in a miniSEED
 * record or a SAC file. A list of them lets months of data be read a stretch at a time.
 *
 * @param length the record's bytes, or 0 for a whole file
 */
public record Piece(Path file, long offset, int length, TraceHeader header) {
  /** The pieces of a miniSEED or SAC file, or of all those in a folder and below it. */
  public static List<Piece> index(Path path, Consumer<DamagedRecord> damaged) {
    if (Files.isDirectory(path)) {
      try (Stream<Path> files = Files.list(path)) {
        return files
            .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
            .sorted()
            .flatMap(file -> index(file, damaged).stream())
            .toList();
      } catch (IOException e) {
        throw Inputs.unreadable(path, e);
      }
    }
    return switch (TraceFormat.of(path)) {
      case MSEED -> MiniSeedReader.index(path, damaged);
      case SAC -> List.of(new Piece(path, 0, 0, SacReader.read(path).getFirst().header()));
      default ->
          throw new BadInputException(
              path + " is neither miniSEED nor SAC. Convert it, or leave it out.");
    };
  }

  /** The samples of some pieces, in their order, but for those that prove damaged. */
  public static List<Trace> read(List<Piece> pieces, Consumer<DamagedRecord> damaged) {
    List<Trace> traces = new ArrayList<>();
    for (int from = 0, to; from < pieces.size(); from = to) {
      Piece first = pieces.get(from);
      to = from + 1;
      while (to < pieces.size() && pieces.get(to).file.equals(first.file)) {
        to++;
      }
      traces.addAll(
          first.length == 0
              ? SacReader.read(first.file)
              : MiniSeedReader.read(first.file, pieces.subList(from, to), damaged));
    }
    return traces;
  }
}
