package org.stoneley.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.SegyCopy;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.segy.SegyVolume;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.tracefile.TraceFormat;

/** Files built byte by byte from the standard's offsets. */
class SegyTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource({
    "1, c276a000, -118.625",
    "1, 44000100, 1",
    "2, fffffffe, -2",
    "3, 8000, -32768",
    "4, 00028003, -0.75",
    "5, bfc00000, -1.5",
    "6, c004000000000000, -2.5",
    "7, ffff00, -256",
    "8, ff, -1",
    "9, fffffffffffffffd, -3",
    "10, 80000000, 2147483648",
    "11, ffff, 65535",
    "12, 8000000000000000, 9223372036854775808",
    "15, ff0000, 16711680",
    "16, ff, 255"
  })
  void decodesEachFormatInBothByteOrders(int code, String hex, float value) throws IOException {
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      byte[] sample = HexFormat.of().parseHex(hex);
      ByteBuffer bytes = head(order, code, 1).position(3840);
      for (int i = 0; i < sample.length; i++) {
        bytes.put(sample[order.equals(ByteOrder.BIG_ENDIAN) ? i : sample.length - 1 - i]);
      }
      assertThat(TraceFormat.SEGY.read(save(bytes)).getFirst().samples()).containsExactly(value);
    }
  }

  @Test
  void readsTracesOfDifferentLengths() throws IOException {
    ByteBuffer bytes = head(ByteOrder.BIG_ENDIAN, 5, 2);
    trace(bytes, 0, 0, 1, 2);
    trace(bytes, 0, 0, 3, 4, 5);
    Path file = save(bytes);
    try (SegyFile segy = SegyFile.open(file)) {
      SegyCopy.write(segy, dir.resolve("copy.su"), Dialect.SU);
      assertThatThrownBy(() -> SegyVolume.of(segy, SegyVolume.section(segy)).xFastest())
          .hasMessageContaining("trace 2 has 3 samples");
    }
    for (Path each : List.of(file, dir.resolve("copy.su"))) {
      assertThat(TraceFormat.readAny(each).stream().map(Trace::samples))
          .containsExactly(new float[] {1, 2}, new float[] {3, 4, 5});
    }
  }

  @Test
  void skipsExtendedTextUpToItsEndStanza() throws IOException {
    ByteBuffer bytes =
        head(ByteOrder.BIG_ENDIAN, 5, 1).putShort(3500, (short) 0x100).putShort(3504, (short) -1);
    bytes.put("%-3200s%-3200s".formatted("notes", "((SEG: EndText))").getBytes(US_ASCII));
    trace(bytes, 0, 0, 7);
    assertThat(TraceFormat.SEGY.read(save(bytes)).getFirst().samples()).containsExactly(7);
  }

  @Test
  void placesTracesByTheirLinesInAnyOrder() throws IOException {
    ByteBuffer bytes = head(ByteOrder.LITTLE_ENDIAN, 5, 2);
    for (int crossline : new int[] {30, 20, 10}) {
      for (int inline = 1; inline <= 2; inline++) {
        trace(bytes, inline, crossline, 100 * inline + crossline, -inline);
      }
    }
    Path raw = dir.resolve("a.f32");
    try (SegyFile segy = SegyFile.open(save(bytes))) {
      SegyVolume volume = SegyVolume.of(segy, null);
      assertThat(volume.shape()).isEqualTo(new SegyVolume.Shape(2, 3, 2));
      assertThat(volume.xFastest())
          .containsExactly(110, 210, 120, 220, 130, 230, -1, -2, -1, -2, -1, -2);
      volume.writeRaw(raw);
      assertThatThrownBy(() -> SegyVolume.of(segy, new SegyVolume.Shape(3, 2, 2)))
          .hasMessageContaining("has 2 inlines (x) and 3 crosslines (y)");
    }
    assertThat(RawFloats.read(raw, 12))
        .containsExactly(110, -1, 120, -1, 130, -1, 210, -2, 220, -2, 230, -2);
  }

  @Test
  void opensWithoutGeometry() throws IOException {
    ByteBuffer bytes = head(ByteOrder.BIG_ENDIAN, 5, 1);
    trace(bytes, 1, 1, 1);
    trace(bytes, 1, 2, 2);
    trace(bytes, 2, 1, 3);
    try (SegyFile segy = SegyFile.open(save(bytes))) {
      assertThat(segy.geometry()).isEmpty();
      assertThat(segy.read(2)).containsExactly(3);
    }
  }

  private static ByteBuffer head(ByteOrder order, int format, int samples) {
    return ByteBuffer.allocate(20_000)
        .order(order)
        .putShort(3216, (short) 2000)
        .putShort(3220, (short) samples)
        .putShort(3224, (short) format)
        .position(3600);
  }

  private static void trace(ByteBuffer bytes, int inline, int crossline, float... samples) {
    int at = bytes.position();
    bytes
        .putShort(at + 114, (short) samples.length)
        .putInt(at + 188, inline)
        .putInt(at + 192, crossline)
        .position(at + 240);
    for (float sample : samples) {
      bytes.putFloat(sample);
    }
  }

  private Path save(ByteBuffer bytes) throws IOException {
    byte[] used = new byte[bytes.position()];
    bytes.get(0, used);
    return Files.write(dir.resolve("a.sgy"), used);
  }
}
