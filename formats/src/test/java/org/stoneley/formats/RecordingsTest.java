package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stoneley.formats.Examples.fault;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.formats.internal.tracefile.TraceFormat;

/** miniSEED and SAC as other programs write them. */
class RecordingsTest {
  @TempDir Path dir;

  private static Trace only(Path file) {
    List<Trace> traces = TraceFormat.readAny(file);
    assertThat(traces).hasSize(1);
    return traces.getFirst();
  }

  private static float[] counting(int count) {
    float[] values = new float[count];
    IntStream.range(0, count).forEach(i -> values[i] = i + 1f);
    return values;
  }

  private static ByteBuffer bytes(String name) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(fault(name)));
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each is wrapped or allocated here.
  private Path saved(ByteBuffer bytes) throws IOException {
    return Files.write(dir.resolve("recording"), bytes.array());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FLOAT32-be-512",
        "FLOAT64-be-512",
        "INT16-be-512",
        "INT16-le-512",
        "plain",
        "padded"
      })
  void miniSeedCountsTo1200(String name) {
    assertThat(only(fault(name + ".mseed")).samples()).isEqualTo(counting(1200));
  }

  @Test
  void miniSeed3IsReadAndItsChecksumHeld() throws IOException {
    Trace trace = only(fault("v3.mseed"));
    assertThat(trace.samples()).isEqualTo(counting(100));
    assertThat(trace.header().column()).isEqualTo("XX.AAA..HHZ");
    assertThat(trace.header().instant(0)).isEqualTo("2024-03-01T00:00:00Z");
    assertThat(trace.header().interval()).isEqualTo(0.01);
    Path flipped = saved(bytes("v3.mseed").put(100, (byte) 77));
    assertThatThrownBy(() -> only(flipped)).hasMessageContaining("CRC");
  }

  @ParameterizedTest
  @CsvSource({
    "2, fffffe, -2",
    "12, 800000, -8388608",
    "13, b900, 32",
    "14, b900, 0.125",
    "16, e000, 128",
    "30, 8ffe, -8",
    "32, fffe, -2"
  })
  void oldEncodingsAreReadInBothOrders(int encoding, String hex, float value) throws IOException {
    for (int wordOrder : new int[] {1, 0}) {
      ByteBuffer record = ByteBuffer.wrap(Arrays.copyOf(bytes("INT16-be-512.mseed").array(), 512));
      byte[] sample = HexFormat.of().parseHex(hex);
      for (int i = 0; i < sample.length; i++) {
        record.put(record.getShort(44) + i, sample[wordOrder == 1 ? i : sample.length - 1 - i]);
      }
      record.putShort(30, (short) 1).put(52, (byte) encoding).put(53, (byte) wordOrder);
      assertThat(only(saved(record)).samples()).containsExactly(value);
    }
  }

  @Test
  void anEncodingThatIsNotReadIsNamed() throws IOException {
    Path file = saved(bytes("plain.mseed").put(52, (byte) 19));
    assertThatThrownBy(() -> only(file)).hasMessageContaining("Steim-3");
  }

  @Test
  void aChangedDifferenceFailsSteimsCheck() throws IOException {
    Path file = saved(bytes("plain.mseed").put(83, (byte) 0x12));
    assertThatThrownBy(() -> only(file)).hasMessageContaining("fails Steim's check");
  }

  @Test
  void paddingAndRepeatedRecordsLeaveTracesWhole() throws IOException {
    byte[] plain = bytes("plain.mseed").array();
    ByteBuffer twice = ByteBuffer.allocate(512 + plain.length + 256 + plain.length + 100);
    twice.position(512).put(plain).put(new byte[256]).put(plain);
    assertThat(TraceFormat.readAny(saved(twice)))
        .hasSize(2)
        .allSatisfy(trace -> assertThat(trace.samples()).isEqualTo(counting(1200)));
  }

  @Test
  void theContentWinsOverAnotherFormatsExtension() throws IOException {
    assertThat(only(Files.copy(fault("plain.mseed"), dir.resolve("a.sac"))).samples())
        .hasSize(1200);
    assertThat(only(Files.copy(fault("v7.sac"), dir.resolve("a.mseed"))).samples()).hasSize(100);
  }

  @Test
  void sacVersion7TakesItsDoubles() throws IOException {
    assertThat(only(fault("v7.sac")).header().start()).isEqualTo(86000.0035);
    ByteBuffer sac = bytes("v7.sac").order(ByteOrder.LITTLE_ENDIAN);
    int footer = sac.limit() - 22 * 8;
    sac.putDouble(footer, 0.0010000000123)
        .putDouble(footer + 18 * 8, 120.123456789)
        .putDouble(footer + 19 * 8, -8.987654321);
    TraceHeader header = only(saved(sac)).header();
    assertThat(header.interval()).isEqualTo(0.0010000000123);
    assertThat(header.receiver())
        .isEqualTo(new TracePosition(-8.987654321, 120.123456789, 0, true));
  }

  @Test
  void aRecordingWithItsStationsPlaceStillGoesToSegy() {
    TraceHeader header =
        new TraceHeader(
            "IU.ANMO.00",
            "BHZ",
            Examples.ORIGIN,
            0,
            0.01,
            9,
            new TracePosition(35, -106, 145, true),
            null);
    TraceFormat.SAC.write(dir.resolve("a.sac"), List.of(Examples.trace(header)));
    Trace read = only(dir.resolve("a.sac"));
    assertThat(read.header()).isEqualTo(header);
    TraceFormat.SEGY.write(dir.resolve("a.sgy"), List.of(read));
    assertThat(only(dir.resolve("a.sgy")).header().receiver()).isNull();
  }
}
