package org.stoneley.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.internal.bulletin.StationFiles;
import org.stoneley.formats.internal.bulletin.StationSite;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.tracefile.DamagedRecord;
import org.stoneley.formats.internal.tracefile.MiniSeedReader;
import org.stoneley.formats.internal.tracefile.Piece;
import org.stoneley.formats.internal.tracefile.TraceFormat;

/** ObsPy's own test files are read as ObsPy reads them, or refused for the reason given here. */
class ObspyFilesTest {
  private static final Map<String, String> REFUSED =
      Map.of(
          "brokenlastrecord.mseed",
              "byte 4096: the record that should start here has no miniSEED header",
          "emptyfile.mseed", "it is empty",
          "not.mseed", "holds no time series",
          "not2.mseed", "truncated",
          "not3.mseed", "truncated",
          "not4.mseed", "holds no time series",
          "non_ascii.sac", "npts is 0",
          "seism-longer.sac", "4632 bytes, but a header and its npts of 998 samples take 4624",
          "seism-shorter.sac", "4624 bytes, but a header and its npts of 1000 samples take 4632");

  private record Read(String set, Path file, List<String[]> lines) {
    List<String[]> all(String kind) {
      return lines.stream().filter(line -> line[0].equals(kind)).toList();
    }
  }

  @Test
  void eachIsReadAlikeOrRefusedForItsReason(@TempDir Path dir) throws Exception {
    Path script =
        Path.of(System.getProperty("stoneley.root"), "formats/src/test/python/dump_obspy_tests.py");
    List<Read> files = new ArrayList<>();
    for (String line : Outside.python(Files.readString(script), dir)) {
      String[] fields = line.split("\t", -1);
      if (fields[0].equals("file")) {
        files.add(new Read(fields[1], Path.of(fields[2]), new ArrayList<>()));
      } else {
        files.getLast().lines.add(fields);
      }
    }
    Map<String, Integer> counts = new TreeMap<>();
    assertThat(files)
        .allSatisfy(read -> {
          String reason = REFUSED.get(read.file.getFileName().toString());
          boolean networks = read.file.getFileName().toString().startsWith("network_level");
          counts.merge(
              read.set + (reason == null && !networks ? " read" : " refused"), 1, Integer::sum);
          if (networks) {
            assertThat(read.all("sensor")).isEmpty();
            assertThatThrownBy(() -> StationFiles.read(read.file))
                .hasMessageContaining("lists networks, and no stations");
          } else if (reason != null) {
            assertThatThrownBy(() -> TraceFormat.readAny(read.file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
          } else if (read.set.startsWith("station")) {
            assertSameSensors(read);
          } else {
            assertSameTraces(read);
          }
        });
    System.out.println("ObsPy's files: " + counts);
    assertThat(counts)
        .containsKeys(
            "mseed read", "sac read", "stationxml read", "stationtxt read", "written read");
  }

  private static void assertSameTraces(Read read) {
    assertThat(read.all("refused")).as(read.file.toString()).isEmpty();
    List<Trace> ours =
        read.all("trace").isEmpty()
            ? MiniSeedReader.contents(read.file).traces()
            : TraceFormat.readAny(read.file);
    int count = 0;
    for (String[] theirs : read.all("trace")) {
      FloatBuffer stored = ByteBuffer.wrap(Base64.getDecoder().decode(theirs[7])).asFloatBuffer();
      float[] samples = new float[stored.limit()];
      stored.get(samples);
      count += samples.length;
      assertThat(ours)
          .as(read.file.toString())
          .anySatisfy(trace -> assertHolds(trace, theirs, samples));
    }
    assertThat(ours.stream().mapToInt(t -> t.samples().length).sum()).isEqualTo(count);
    if (!read.set.equals("sac")) {
      Map<String, String> logs = new HashMap<>();
      read.all("text")
          .forEach(text ->
              logs.merge(
                  text[1], new String(Base64.getDecoder().decode(text[2]), UTF_8), String::concat));
      assertThat(MiniSeedReader.contents(read.file).logs()).isEqualTo(logs);
      assertThat(
              Piece.read(Piece.index(read.file, DamagedRecord::refuse), DamagedRecord::refuse)
                  .stream()
                  .mapToInt(t -> t.samples().length)
                  .sum())
          .isEqualTo(count);
    }
  }

  /** ObsPy also starts a trace at a record without samples, so its trace may be part of ours. */
  private static void assertHolds(Trace trace, String[] theirs, float[] samples) {
    TraceHeader h = trace.header();
    assertThat(h.name() + "." + h.component()).isEqualTo(theirs[1]);
    assertThat(h.interval() / Double.parseDouble(theirs[3])).isCloseTo(1, within(1e-12));
    Instant start = Instant.parse(theirs[2]);
    int first = (int) Math.round(Times.seconds(h.instant(0), start) / h.interval());
    assertThat(first >= 0 && first + samples.length <= h.count()).as("within ours").isTrue();
    assertThat(Times.seconds(h.instant(first), start))
        .isCloseTo(0, within(1e-6 + Double.parseDouble(theirs[4])));
    assertThat(
            Arrays.equals(
                trace.samples(), first, first + samples.length, samples, 0, samples.length))
        .as("the same samples")
        .isTrue();
    assertThat(h.receiver() == null ? Float.NaN : (float) h.receiver().x())
        .isEqualTo(Float.valueOf(theirs[5]));
    assertThat(h.receiver() == null ? Float.NaN : (float) h.receiver().y())
        .isEqualTo(Float.valueOf(theirs[6]));
  }

  private static void assertSameSensors(Read read) {
    assertThat(StationFiles.isList(read.file)).isTrue();
    List<StationSite> ours = StationFiles.read(read.file).sites();
    assertThat(ours.stream().map(ObspyFilesTest::place).distinct())
        .as(read.file.toString())
        .containsExactlyInAnyOrderElementsOf(
            read.all("sensor").stream()
                .map(s ->
                    List.<Object>of(
                        s[1],
                        s[2],
                        s[3],
                        s[4],
                        Double.valueOf(s[5]),
                        Double.valueOf(s[6]),
                        Double.valueOf(s[7])))
                .distinct()
                .toList());
  }

  private static List<Object> place(StationSite site) {
    return List.of(
        site.code().network(),
        site.code().station(),
        site.code().location() == null ? "" : site.code().location(),
        site.code().channel(),
        site.latitude(),
        site.longitude(),
        site.elevation());
  }
}
