package org.stoneley.formats.internal.tracefile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Recognises what may lie between the data records of a SEED file (padding, noise records and
 * control headers), so that the reader does not report it as damage. It takes a block at a time.
 */
final class SeedFiller {
  /** Blockettes 5, 8 and 10 give the length of a volume's records, as a power of two. */
  private static final Pattern VOLUME =
      Pattern.compile("\\d{6}V.0(?:05|08|10).{8}([ 0][89]|1[0-6])");

  private int controlLength = MiniSeed2.BLOCK;
  private long controlEnd = -1;

  /** Whether a block that starts no data record is padding, noise or part of a control header. */
  boolean covers(ByteBuffer rest, long at) {
    ByteBuffer block = rest.slice(0, Math.min(MiniSeed2.BLOCK, rest.limit()));
    if (at < controlEnd) {
      return true;
    }
    if (MiniSeed2.startsControl(block)) {
      Matcher volume = VOLUME.matcher(ISO_8859_1.decode(block));
      if (volume.lookingAt()) {
        controlLength = 1 << Integer.parseInt(volume.group(1).strip());
      }
      controlEnd = at + controlLength;
      return true;
    }
    // A control header of no stated length, or a wrong one, lasts as long as its text.
    // The stub of a block after one holds no samples.
    if (at == controlEnd && (isText(block) || block.limit() < MiniSeed2.BLOCK)) {
      controlEnd += MiniSeed2.BLOCK;
      return true;
    }
    // A noise record is blank after its number.
    return MiniSeed2.startsOther(block) || MiniSeed2.isBlank(block);
  }

  private static boolean isText(ByteBuffer block) {
    return IntStream.range(0, block.limit())
        .map(i -> block.get(i) & 0xff)
        .allMatch(c -> c >= ' ' || Character.isWhitespace(c));
  }
}
