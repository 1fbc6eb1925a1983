package org.stoneley.formats.internal.segy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Parset;
import org.stoneley.formats.internal.dataset.Schema;

/**
 * How a data set holds SEG-Y's headers: a trace's as named fields, and the file's in Base64 among
 * the custom properties.
 */
public final class SegySchema {
  private static final String KEPT = "StoneleySegy";
  private static final int KEPT_VERSION = 1;
  private static final String FILE_HEADER = "fileHeader";
  private static final String EXTENDED_TEXT = "extendedText";

  private SegySchema() {}

  /**
   * Each of {@link SegyField#ALL} in order, and then the trace's kind.
   *
   * @param fractional the labels that are doubles, beside those of coordinates and elevations
   */
  public static Schema of(Dimension samples, Set<String> fractional) {
    Schema made = Schema.of(samples);
    for (SegyField field : SegyField.ALL) {
      boolean whole = field.scalar() == 0 && !fractional.contains(field.label());
      made =
          made.with(
              field.label(),
              "SEG-Y bytes " + field.firstByte() + "-" + (field.firstByte() + field.bytes() - 1),
              whole ? HeaderField.Format.INTEGER : HeaderField.Format.DOUBLE);
    }
    return made.with(HeaderField.KIND, "1 if live, 2 if dead", HeaderField.Format.INTEGER);
  }

  /** Custom properties from which SEG-Y gets a revision 1 header with these lines of text. */
  public static Parset withText(Parset custom, List<String> lines) {
    return keeping(custom, Dialect.fileHeader(lines, 0, 0, 0), new byte[0]);
  }

  /** Whether {@code SCALT} applies to {@code DELRT}. Before revision 1 its bytes had no meaning. */
  public static boolean scalesDelay(Parset custom) {
    return fileHeader(custom).map(head -> head.int16(SegyHeader.REVISION) != 0).orElse(true);
  }

  /** The same properties, with the file's header at a revision that {@link #scalesDelay}. */
  public static Parset scalingDelay(Parset custom) {
    if (scalesDelay(custom)) {
      return custom;
    }
    SegyHeader head = fileHeader(custom).orElseThrow();
    head.put16(SegyHeader.REVISION, 0x0100);
    head.put16(SegyHeader.FIXED_LENGTH, 1);
    return keeping(custom, head, extendedText(custom));
  }

  static Parset keeping(Parset custom, SegyHeader head, byte[] extendedText) {
    Base64.Encoder base64 = Base64.getEncoder();
    Parset kept =
        Parset.named(KEPT)
            .with("version", "int", KEPT_VERSION)
            .with(FILE_HEADER, "string", base64.encodeToString(head.array()));
    return custom.with(
        extendedText.length == 0
            ? kept
            : kept.with(EXTENDED_TEXT, "string", base64.encodeToString(extendedText)));
  }

  /** A copy of the file's header that a set has kept. */
  static Optional<SegyHeader> fileHeader(Parset custom) {
    Parset kept = custom.set(KEPT);
    if (!kept.has(FILE_HEADER)) {
      return Optional.empty();
    }
    kept.whole("version", 0, 1, KEPT_VERSION);
    byte[] stored = blocks(kept, FILE_HEADER, SegyHeader.FILE_BYTES);
    return Optional.of(
        new SegyHeader(ByteBuffer.wrap(Arrays.copyOf(stored, SegyHeader.FILE_BYTES))));
  }

  static byte[] extendedText(Parset custom) {
    Parset kept = custom.set(KEPT);
    return kept.has(EXTENDED_TEXT)
        ? blocks(kept, EXTENDED_TEXT, SegyHeader.TEXT_BYTES)
        : new byte[0];
  }

  private static byte[] blocks(Parset kept, String key, int size) {
    try {
      byte[] bytes = Base64.getDecoder().decode(kept.text(key, 0));
      if (bytes.length > 0 && bytes.length % size == 0) {
        return bytes;
      }
    } catch (IllegalArgumentException notBase64) {
      // It gets the same message as a wrong length.
    }
    throw kept.error(key, "is not blocks of " + size + " bytes in Base64");
  }
}
