package org.stoneley.formats.internal.segy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.stoneley.formats.internal.segy.SegyHeader.FILE_BYTES;
import static org.stoneley.formats.internal.segy.SegyHeader.TEXT_BYTES;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The first 3,600 bytes of a SEG-Y file, and the layout that they imply. Fields that a later
 * revision added are read only in files of that revision, since older files keep junk there.
 */
record FileHeader(SegyBytes bytes, SegyHeader fields, SampleFormat format) {
  static final Charset EBCDIC = Charset.forName("IBM037");

  private static final int EXTENDED_SAMPLES = 3269;
  private static final int EXTENDED_INTERVAL = 3273;
  private static final int BYTE_ORDER = 3297;
  private static final int PAIRS_SWAPPED = 0x02010403;
  private static final int EXTRA_HEADERS = 3507;
  private static final int TRACES = 3513;
  private static final int FIRST_TRACE = 3521;
  private static final int TRAILERS = 3529;

  /** Reads the header in the byte order that gives a known sample format: only one can. */
  static FileHeader read(SegyBytes file) {
    if (file.size() < FILE_BYTES) {
      throw file.truncated("inside the 3600 bytes of SEG-Y's header");
    }
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      SegyBytes bytes = file.in(order);
      SegyHeader fields = new SegyHeader(bytes.read(0, FILE_BYTES));
      Optional<SampleFormat> format = SampleFormat.of(fields.int16(SegyHeader.FORMAT));
      if (format.isPresent()) {
        if (fields.int32(BYTE_ORDER) == PAIRS_SWAPPED
            || fields.int32(BYTE_ORDER) == Integer.reverseBytes(PAIRS_SWAPPED)) {
          throw file.error("its bytes are swapped in pairs. Export it as big- or little-endian.");
        }
        return new FileHeader(bytes, fields, format.get());
      }
    }
    throw file.error(
        "bytes 3225-3226 name no SEG-Y sample format. Check that it is SEG-Y; Seismic Unix needs the extension .su, and raw floats .f32.");
  }

  /** The major revision. Little-endian writers disagree on which of two bytes holds it. */
  int revision() {
    int first = fields.uint8(SegyHeader.REVISION);
    boolean swapped = first == 0 && bytes.order().equals(ByteOrder.LITTLE_ENDIAN);
    int major = swapped ? fields.uint8(SegyHeader.REVISION + 1) : first;
    return major <= 2 ? major : 0;
  }

  /** Microseconds between samples, or 0 if not given. */
  double interval() {
    double extended = revision() == 2 ? fields.float64(EXTENDED_INTERVAL) : 0;
    return extended > 0 && extended < 1e12 ? extended : fields.uint16(SegyHeader.FILE_INTERVAL);
  }

  String text() {
    return text(0);
  }

  /** The extended text headers as they are stored, of those that lie before an offset. */
  byte[] extendedText(long firstTrace) {
    long blocks = (Math.min(afterTexts(), firstTrace) - FILE_BYTES) / TEXT_BYTES;
    return bytes.read(FILE_BYTES, TEXT_BYTES * Math.clamp(blocks, 0, Short.MAX_VALUE)).array();
  }

  /** Whether revision 2 has added headers to the traces, or text after them. */
  boolean hasAdditions() {
    return extraHeaders() > 0 || (revision() == 2 && fields.int32(TRAILERS) != 0);
  }

  SegyLayout layout() {
    boolean two = revision() == 2;
    int samples =
        two && fields.int32(EXTENDED_SAMPLES) > 0
            ? fields.int32(EXTENDED_SAMPLES)
            : fields.uint16(SegyHeader.FILE_SAMPLES);
    boolean fixed = revision() > 0 && fields.int16(SegyHeader.FIXED_LENGTH) == 1;
    long declared = two ? fields.int64(TRACES) : 0;
    long first = two && fields.int64(FIRST_TRACE) > 0 ? fields.int64(FIRST_TRACE) : afterTexts();
    int trailers = two ? fields.int32(TRAILERS) : 0;
    var region = region(first, bytes.size() - (long) TEXT_BYTES * Math.max(trailers, 0));
    if (trailers < 0 && declared > 0 && declared <= bytes.size() / region.stride(samples)) {
      region = region(first, Math.min(bytes.size(), first + declared * region.stride(samples)));
    }
    Optional<SegyLayout> layout = region.cut(samples, fixed);
    if (layout.isEmpty() && revision() == 0 && first != FILE_BYTES) {
      layout = region(FILE_BYTES, bytes.size()).cut(samples, false);
    }
    if (layout.isEmpty()) {
      long whole = (region.end() - first) / region.stride(samples);
      throw bytes.truncated(
          region.end() <= first
              ? "before the first trace"
              : "inside trace %s of those with %s samples".formatted(whole + 1, samples));
    }
    if (declared > layout.get().traces()) {
      throw bytes.truncated("after %s of its %s traces".formatted(layout.get().traces(), declared));
    }
    return layout.get();
  }

  private SegyLayout.Region region(long first, long end) {
    return new SegyLayout.Region(bytes, Math.min(first, bytes.size()), end, extraHeaders(), format);
  }

  /** Revision 2.0 gives this count 32 bits and 2.1 the first 16, and writers mix the two up. */
  private int extraHeaders() {
    if (revision() < 2) {
      return 0;
    }
    int narrow = fields.uint16(EXTRA_HEADERS);
    boolean wide = narrow == 0 && fields.uint8(SegyHeader.REVISION + 1) == 0;
    return wide ? fields.int32(EXTRA_HEADERS) & 0xffff : narrow;
  }

  private long afterTexts() {
    int count = fields.int16(SegyHeader.EXTENDED_TEXTS);
    if (count != -1 || revision() == 0) {
      return FILE_BYTES + (long) TEXT_BYTES * Math.max(count, 0);
    }
    long at = FILE_BYTES;
    while (!text(at).replace(" ", "").toLowerCase(Locale.ROOT).contains("((seg:endtext))")) {
      at += TEXT_BYTES;
    }
    return at + TEXT_BYTES;
  }

  /** The standard allows EBCDIC and ASCII and flags neither, so the commoner space decides. */
  private String text(long offset) {
    ByteBuffer block = bytes.read(offset, TEXT_BYTES);
    int lead = 0;
    for (int i = 0; i < TEXT_BYTES; i++) {
      lead += block.get(i) == 0x40 ? 1 : block.get(i) == ' ' ? -1 : 0;
    }
    return (lead > 0 ? EBCDIC : ISO_8859_1).decode(block).toString().replaceAll("\\p{Cc}", " ");
  }
}
