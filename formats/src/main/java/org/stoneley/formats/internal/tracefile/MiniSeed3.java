package org.stoneley.formats.internal.tracefile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** The records of FDSN's miniSEED 3. Their times are already corrected. */
final class MiniSeed3 {
  private static final int FIXED_HEADER = 40;
  private static final int CRC = 28;

  /** Network, station and location, then band, source and subsource. */
  private static final Pattern SOURCE =
      Pattern.compile("X?FDSN:([^_]*)_([^_]*)_([^_]*)_([^_]*_[^_]*_[^_]*)");

  private MiniSeed3() {}

  /** Reads the record at the start of what is left of a file. */
  static SeedRecord parse(ByteBuffer rest) {
    ByteBuffer in = rest.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    int identifier = in.get(33) & 0xff;
    int offset = FIXED_HEADER + identifier + in.getChar(34);
    long length = offset + Integer.toUnsignedLong(in.getInt(36));
    if (length > in.limit()) {
      throw new BadRecord(SeedRecord.TRUNCATED);
    }
    in.limit((int) length);
    if (crc(in) != in.getInt(CRC)) {
      throw new BadRecord("fails its CRC, so it is damaged");
    }
    int encoding = in.get(15) & 0xff;
    long count = encoding == SeedEncoding.OPAQUE ? 0 : Integer.toUnsignedLong(in.getInt(24));
    if (count > 0) {
      SeedEncoding.check(encoding, count, in.limit() - offset);
    }
    double rate = in.getDouble(16);
    return new SeedRecord(
        in.limit(),
        id(UTF_8.decode(in.slice(FIXED_HEADER, identifier)).toString()),
        SeedRecord.second(in, 8).plusNanos(Integer.toUnsignedLong(in.getInt(4))),
        rate < 0 ? -rate : 1 / rate,
        (int) count,
        encoding,
        in.slice(offset, in.limit() - offset).order(SeedEncoding.orderInVersion3(encoding)));
  }

  private static int crc(ByteBuffer record) {
    CRC32C crc = new CRC32C();
    crc.update(record.slice(0, CRC));
    crc.update(new byte[4]);
    crc.update(record.slice(CRC + 4, record.limit() - CRC - 4));
    return (int) crc.getValue();
  }

  /** An identifier of another scheme stands for the station. */
  private static SeedId id(String source) {
    Matcher codes = SOURCE.matcher(source);
    if (!codes.matches()) {
      return new SeedId("", source, "", "");
    }
    String channel = codes.group(4);
    return new SeedId(
        codes.group(1),
        codes.group(2),
        codes.group(3),
        channel.matches("._._.") ? channel.replace("_", "") : channel);
  }
}
