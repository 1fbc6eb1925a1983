package org.stoneley.formats;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.formats.internal.tracefile.TraceFormat;

class Seg2Test {
  private static final String INTERVAL = "SAMPLE_INTERVAL 0.00025";

  /** Copies ObsPy's own two SEG-2 files, and prints each trace of those and of the others. */
  private static final String OBSPY =
      """
      import gzip, pathlib, sys, warnings
      import numpy, obspy
      warnings.simplefilter("ignore")
      data = pathlib.Path(obspy.__file__).parent / "io/seg2/tests/data"
      own = [pathlib.Path(sys.argv[1], name) for name in ("smartseis.dat", "dmt.dat")]
      own[0].write_bytes((data / "20180307_031245000.0.seg2").read_bytes())
      own[1].write_bytes(gzip.decompress((data / "20130107_103041000.CET.3c.cont.0.seg2.gz").read_bytes()))
      for path in own + sys.argv[2:]:
          for trace in obspy.read(str(path), format="SEG2"):
              s = trace.stats
              values = trace.data.astype(float) * (s.calib / int(s.seg2.get("STACK", 1)))
              print(s.starttime, s.delta, s.seg2.get("DELAY", 0), s.seg2.get("RECEIVER_LOCATION", "nan"),
                    s.seg2.get("SOURCE_LOCATION", "nan"), values.astype(">f4").tobytes().hex())
      """;

  @TempDir Path dir;

  private TraceHeader header(String fileString, String... strings) {
    Path file =
        new Seg2Writer(LITTLE_ENDIAN, fileString)
            .trace(
                1,
                new double[] {1, 2},
                Stream.concat(Stream.of(INTERVAL), Stream.of(strings)).toArray(String[]::new))
            .write(dir.resolve("a.dat"));
    return TraceFormat.readAny(file).getFirst().header();
  }

  /** Seeded whole numbers that a format holds exactly. */
  private static double[] values(int code) {
    Random random = new Random(code);
    return DoubleStream.generate(
            () -> random.nextInt(-32767, 32768) << (code == 1 ? 0 : random.nextInt(16)))
        .limit(44)
        .toArray();
  }

  private Path everyFormat(ByteOrder order) {
    Seg2Writer writer = new Seg2Writer(order);
    for (int code = 1; code <= 5; code++) {
      writer.trace(code, values(code), "DESCALING_FACTOR 7.5E-001", INTERVAL, "STACK 3");
    }
    return writer.write(dir.resolve(order + ".dat"));
  }

  @Test
  void everyFormatInEitherOrderGivesTheSignalOfOneBlow() {
    for (ByteOrder order : List.of(LITTLE_ENDIAN, BIG_ENDIAN)) {
      List<Trace> traces = TraceFormat.readAny(everyFormat(order));
      assertThat(traces).hasSize(5);
      for (int code = 1; code <= 5; code++) {
        double[] stored = values(code);
        for (int i = 0; i < stored.length; i++) {
          assertThat(traces.get(code - 1).samples()[i]).isEqualTo((float) (stored[i] / 4));
        }
      }
    }
  }

  @Test
  void obspyReadsTheSame() throws Exception {
    List<Path> files =
        new ArrayList<>(List.of(everyFormat(LITTLE_ENDIAN), everyFormat(BIG_ENDIAN)));
    files.addAll(Outside.data("masw-wghs", "(6|20|26|40)\\.dat"));
    List<String> lines =
        Outside.python(OBSPY, Stream.concat(Stream.of(dir), files.stream()).toArray());
    files.addAll(0, List.of(dir.resolve("smartseis.dat"), dir.resolve("dmt.dat")));
    List<Trace> traces =
        files.stream().flatMap(file -> TraceFormat.readAny(file).stream()).toList();
    assertThat(lines).hasSameSizeAs(traces).hasSize(110);
    for (int t = 0; t < traces.size(); t++) {
      String[] seen = lines.get(t).split(" ", -1);
      TraceHeader h = traces.get(t).header();
      assertThat(h.origin()).isEqualTo(Instant.parse(seen[0]));
      assertThat(h.interval()).isEqualTo(Double.parseDouble(seen[1]));
      assertThat(h.start()).isEqualTo(Double.parseDouble(seen[2]));
      assertThat(h.receiver()).isEqualTo(alongLine(seen[3]));
      assertThat(h.source()).isEqualTo(alongLine(seen[4]));
      float[] samples = new float[seen[5].length() / 8];
      ByteBuffer.wrap(HexFormat.of().parseHex(seen[5])).asFloatBuffer().get(samples);
      assertThat(traces.get(t).samples()).isEqualTo(samples);
    }
  }

  private static @Nullable TracePosition alongLine(String x) {
    return x.equals("nan") ? null : new TracePosition(Double.parseDouble(x), 0, 0);
  }

  @ParameterizedTest
  @CsvSource({"METERS, 1", "FEET, 0.3048", "INCHES, 0.0254", "CENTIMETERS, 0.01", "NONE, 1"})
  void positionsBecomeMetresWithZDownFromSeaLevel(String unit, double metres) {
    TraceHeader h =
        header(
            "UNITS " + unit, "DATUM 100", "RECEIVER_LOCATION 10 -20 -2.5", "SOURCE_LOCATION\t7,5");
    TracePosition receiver = Objects.requireNonNull(h.receiver());
    assertThat(new double[] {receiver.x(), receiver.y(), receiver.z()})
        .containsExactly(new double[] {10 * metres, -20 * metres, -97.5 * metres}, within(1e-12));
    assertThat(h.source()).isEqualTo(new TracePosition(7.5 * metres, 0, -100 * metres));
  }

  @ParameterizedTest
  @CsvSource({
    "01/04/88, 1988-04-01", "1/APR/1988, 1988-04-01", "07.01.13, 2013-01-07",
    "2021-12-31, 2021-12-31", "31/31/2020, 1970-01-01", "unknown, 1970-01-01"
  })
  void datesHaveTheDayFirst(String written, String day) {
    assertThat(header("ACQUISITION_DATE " + written).origin()).isEqualTo(day + "T00:00:00Z");
  }

  @Test
  void aTraceTakesFromTheFileWhatItLacks() {
    assertThat(header("DELAY -0.02").start()).isEqualTo(-0.02);
    assertThat(header("DELAY -0.02", "DELAY 0.5").start()).isEqualTo(0.5);
  }

  @ParameterizedTest
  @CsvSource({
    "UNITS FATHOMS, DELAY 0, UNITS is 'FATHOMS'",
    "UNITS FEET, SAMPLE_INTERVAL 0, trace 1: SAMPLE_INTERVAL is '0'",
    "UNITS FEET, DELAY soon, trace 1: DELAY is 'soon'",
    "UNITS FEET, STACK 2.5, trace 1: STACK",
    "UNITS FEET, DESCALING_FACTOR 1e999, trace 1: DESCALING_FACTOR",
    "UNITS FEET, RECEIVER_LOCATION 1 2 3 4, must be 1 to 3 numbers"
  })
  void aBadValueIsNamed(String fileString, String traceString, String message) {
    assertThatThrownBy(() -> header(fileString, traceString))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("a.dat", message);
  }

  @Test
  void damageIsNamed() throws IOException {
    Path file = Seg2Writer.shot(dir.resolve("a.dat"), 1, 0, 3, 1);
    byte[] whole = Files.readAllBytes(file);
    int first = edit(whole).getInt(32);
    assertRefused(file, Arrays.copyOf(whole, whole.length - 1), "inside trace 3");
    assertRefused(file, edit(whole).putInt(36, first).array(), "pointers");
    assertRefused(file, edit(whole).put(first + 12, (byte) 6).array(), "sample format 6");
    assertRefused(file, edit(whole).putInt(first + 8, 9).array(), "run into another trace");
    assertRefused(file, edit(whole).putShort(first + 32, (short) 999).array(), "runs out of");
    assertRefused(dir.resolve("a.sg2"), new byte[64], "SEG-2's mark");
  }

  private static ByteBuffer edit(byte[] whole) {
    return ByteBuffer.wrap(whole.clone()).order(LITTLE_ENDIAN);
  }

  private static void assertRefused(Path file, byte[] bytes, String cause) throws IOException {
    Files.write(file, bytes);
    assertThatThrownBy(() -> TraceFormat.readAny(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }
}
