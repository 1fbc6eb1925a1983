package org.stoneley.formats.internal.segy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A field of SEG-Y's trace header, as a data set holds it. Together they cover all 240 bytes.
 *
 * @param mnemonic its name in Seismic Unix, or one in that style
 * @param label its name in ProMAX where that has one, and otherwise the mnemonic
 */
public record SegyField(int firstByte, int bytes, String mnemonic, String label) {
  /** In order. A star marks 32 bits, and the others have 16. */
  private static final String NAMES =
      """
      tracl* tracr* fldr*FFID tracf*CHAN ep*SOURCE cdp* cdpt* trid nvs nhs duse offset*
      gelev*REC_ELEV selev*SOU_ELEV sdepth*DEPTH gdel* sdel* swdep*SOU_H2OD gwdep*REC_H2OD
      scalel scalco sx*SOU_XD sy*SOU_YD gx*REC_XD gy*REC_YD counit wevel swevel sut gut sstat gstat
      tstat laga lagb delrt muts mute ns dt gain igc igi corr sfs sfe slen styp stas stae tatyp afilf
      afils nofilf nofils lcf hcf lcs hcs year day hour minute sec timbas trwf grnors grnofr grnlof
      gaps otrav cdpx*CDP_XD cdpy*CDP_YD iline*ILINE_NO xline*XLINE_NO sp* scalsp trunit tdcm* tdce
      tdunit device scalt stype sedm* sede smm* sme smunit spare1* spare2*\
      """;

  public static final List<SegyField> ALL = parse();

  private static List<SegyField> parse() {
    List<SegyField> fields = new ArrayList<>();
    int at = 1;
    for (String word : NAMES.split("\\s+", -1)) {
      String[] names = word.split("\\*", -1);
      String label =
          names.length == 2 && !names[1].isEmpty() ? names[1] : names[0].toUpperCase(Locale.ROOT);
      fields.add(new SegyField(at, 2 * names.length, names[0], label));
      at += 2 * names.length;
    }
    return List.copyOf(fields);
  }

  /** The byte of the scalar that applies to this field, or 0. */
  int scalar() {
    if (firstByte >= SegyHeader.RECEIVER_ELEVATION && firstByte < SegyHeader.ELEVATION_SCALAR) {
      return SegyHeader.ELEVATION_SCALAR;
    }
    boolean place = firstByte >= SegyHeader.SOURCE_XY && firstByte < SegyHeader.COORDINATE_UNITS;
    boolean bin = firstByte >= SegyHeader.BIN_XY && firstByte < SegyHeader.INLINE;
    return place || bin ? SegyHeader.COORDINATE_SCALAR : 0;
  }

  /** The stored number. The unassigned bytes are text to some, so their order is kept. */
  int get(SegyHeader header) {
    if (firstByte >= SegyHeader.UNASSIGNED) {
      return ByteBuffer.wrap(header.bytes(firstByte, 4)).getInt();
    }
    return bytes == 4
        ? header.int32(firstByte)
        : isUnsigned() ? header.uint16(firstByte) : header.int16(firstByte);
  }

  void put(SegyHeader header, int value) {
    if (firstByte >= SegyHeader.UNASSIGNED) {
      header.put(firstByte, ByteBuffer.allocate(4).putInt(value).array());
    } else if (bytes == 4) {
      header.put32(firstByte, value);
    } else {
      header.put16(firstByte, value);
    }
  }

  boolean holds(double value) {
    double limit = Math.scalb(1.0, 8 * bytes - 1);
    return isUnsigned() ? value >= 0 && value < 2 * limit : value >= -limit && value < limit;
  }

  private boolean isUnsigned() {
    return firstByte == SegyHeader.SAMPLES || firstByte == SegyHeader.INTERVAL;
  }
}
