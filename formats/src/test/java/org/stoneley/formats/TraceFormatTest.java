package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.formats.internal.tracefile.TraceFormat;

class TraceFormatTest {
  @TempDir Path dir;

  @ParameterizedTest
  @EnumSource(names = "SEG2", mode = EnumSource.Mode.EXCLUDE)
  void givesBackWhatItWrote(TraceFormat format) {
    List<Trace> traces = Examples.run(0.004);
    Path file = dir.resolve("a." + format.extension());
    assertThat(format.write(file, traces)).isEmpty();
    List<Trace> read = TraceFormat.readAny(file);
    assertThat(read).hasSameSizeAs(traces);
    for (int t = 0; t < traces.size(); t++) {
      TraceHeader h = traces.get(t).header();
      assertThat(read.get(t).samples()).isEqualTo(traces.get(t).samples());
      String[] lost =
          switch (format) {
            case CSV -> new String[] {"origin", "receiver", "source"};
            case MSEED -> new String[] {"receiver", "source"};
            default -> new String[0];
          };
      assertThat(read.get(t).header()).usingRecursiveComparison().ignoringFields(lost).isEqualTo(h);
    }
  }

  @ParameterizedTest
  @EnumSource(names = "SEG2", mode = EnumSource.Mode.EXCLUDE)
  void isKnownByItsContent(TraceFormat format) throws IOException {
    assertThat(TraceFormat.of(Files.move(single(format), dir.resolve("plain")))).isEqualTo(format);
  }

  @ParameterizedTest
  @EnumSource(names = "SEG2", mode = EnumSource.Mode.EXCLUDE)
  void refusesWhatAKilledWriteLeft(TraceFormat format) throws IOException {
    Path part = Files.move(single(format), dir.resolve(".a." + format.extension() + ".part"));
    assertThatThrownBy(() -> TraceFormat.readAny(part))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @EnumSource(names = {"CSV", "SAC"})
  void holdsUltrasound(TraceFormat format) {
    Path file = dir.resolve("a." + format.extension());
    format.write(file, Examples.run(2.5e-8));
    assertThat(format.read(file).getFirst().header().interval()).isEqualTo(2.5e-8);
  }

  @ParameterizedTest
  @CsvSource({
    "SEGY, 2.5e-8, 100, whole microseconds",
    "SEGY, 1.5e-6, 100, whole microseconds",
    "SEGY, 0.04, 100, whole microseconds",
    "SEGY, 0.001, 32768, limit is 32767",
    "SU, 0.001, 32768, limit is 32767",
    "MSEED, 1e-7, 100, to a microsecond"
  })
  void refusesWhatItCannotHoldWithoutTouchingAFile(
      TraceFormat format, double interval, int count, String cause) {
    List<Trace> traces = List.of(Examples.trace(Examples.header("A", "p", interval, count)));
    assertThatThrownBy(() -> format.write(dir.resolve("a"), traces))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
    assertThat(dir).isEmptyDirectory();
  }

  @Test
  void segyRefusesPositionsThatItWouldMerge() {
    List<TraceHeader> headers =
        Stream.of(1e-5, 4e-5)
            .map(x ->
                new TraceHeader(
                    "A" + x, "p", Examples.ORIGIN, 0, 1e-6, 9, new TracePosition(x, 0, 0), null))
            .toList();
    assertThatThrownBy(() -> TraceFormat.SEGY.check(dir, headers))
        .hasMessageContaining("these positions");
  }

  @ParameterizedTest
  @EnumSource(names = {"MSEED", "SAC", "SEGY", "SU"})
  void givesAwkwardNamesDistinctCodes(TraceFormat format) {
    List<String> names =
        List.of(
            "Long station one",
            "Long station two",
            "../up",
            "Z\u00fcrich",
            "ab",
            "AB",
            "LONG1",
            "\u6771\u4eac");
    Path file = dir.resolve("a." + format.extension());
    Map<String, String> codes =
        format.write(
            file,
            names.stream()
                .map(name -> Examples.trace(Examples.header(name, "p", 0.01, 9)))
                .toList());
    assertThat(format.read(file).stream().map(t -> t.header().name()))
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("\\w{1,8}"))
        .isEqualTo(names.stream().map(name -> codes.getOrDefault(name, name)).toList());
  }

  @Test
  void csvPassesOverRemarksAndRowNumbers() throws IOException {
    Path file =
        Files.writeString(dir.resolve("a.csv"), ",time,Remarks,A.P\n0,0,checked,1\n1,0.5,,2\n");
    assertThat(TraceFormat.CSV.read(file).stream().map(t -> t.header().column()))
        .containsExactly("A.p");
  }

  @Test
  void csvKeepsNamesAsText() throws IOException {
    List<String> names = List.of("=1+1", "a,\"b\"", "-5", "'=x", "v1.2");
    Path file = dir.resolve("a.csv");
    TraceFormat.CSV.write(
        file,
        names.stream().map(name -> Examples.trace(Examples.header(name, "p", 0.01, 9))).toList());
    assertThat(Files.readString(file)).startsWith("time,'=1+1.p,\"a,\"\"b\"\".p\",'-5.p,");
    assertThat(TraceFormat.CSV.read(file).stream().map(t -> t.header().name())).isEqualTo(names);
  }

  @ParameterizedTest
  @EnumSource(names = {"CSV", "MSEED", "SAC"})
  void keepsAGap(TraceFormat format) {
    List<Trace> pieces =
        Stream.of(0, 7.5)
            .map(start ->
                new TraceHeader(
                    "IU.ANMO.00",
                    "BHZ",
                    Examples.ORIGIN,
                    start.doubleValue(),
                    0.05,
                    100,
                    null,
                    null))
            .map(Examples::trace)
            .toList();
    Path file = dir.resolve("a." + format.extension());
    format.write(file, pieces);
    List<Trace> read = format.read(file);
    assertThat(read).hasSize(2);
    assertThat(read.getLast().header().column()).isEqualTo("IU.ANMO.00.BHZ");
    assertThat(read.getLast().header().start()).isCloseTo(7.5, within(1e-9));
    assertThat(read.getLast().samples()).isEqualTo(pieces.getLast().samples());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "time,a/0,1/0.1,2/0.3,3/0.4,4/0.5,5|line 4: the time is 0.3",
        "time,a/0,1/0,2|does not come after",
        "time,a,b/0,1,2/0.1,2|line 3: the row ends before column b",
        "time,a,a/0,1,2/0.1,2,3|two columns are called a",
        "time (ms),a/0,1/1,2|is in ms",
        "time,a/0,1/1,1e60|line 3",
        "time,a.p,b.p/0,1,/1,2,|column b.p has no samples",
        "time,a.p,b.p/0,1,x/1,2,x|line 2: column b.p has 'x'",
        "time,a|no samples"
      })
  void refusesBrokenCsv(String text, String cause) throws IOException {
    Path file = Files.writeString(dir.resolve("a.csv"), text.replace('/', '\n'));
    assertThatThrownBy(() -> TraceFormat.readAny(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @EnumSource(names = {"MSEED", "SAC", "SEGY", "SU"})
  void refusesATruncatedFile(TraceFormat format) throws IOException {
    Path file = single(format);
    byte[] whole = Files.readAllBytes(file);
    for (int kept : new int[] {3, 100, whole.length / 2 + 1, whole.length - 4}) {
      Files.write(file, Arrays.copyOf(whole, kept));
      assertThatThrownBy(() -> format.read(file))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(file.toString());
    }
  }

  private Path single(TraceFormat format) {
    Path file = dir.resolve("a." + format.extension());
    format.write(file, List.of(Examples.trace(Examples.header("A", "vz", 0.01, 1500))));
    return file;
  }
}
