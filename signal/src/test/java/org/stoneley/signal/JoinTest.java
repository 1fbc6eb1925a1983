package org.stoneley.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.Seg2Writer;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;

/** Joining and stacking, and SEG-2 as a data set. */
class JoinTest {
  @TempDir Path dir;
  private final List<String> warnings = new ArrayList<>();

  /** Three channels at 0, 2 and 4 m. */
  private Path shot(String name, int record, double source, double level, String... more) {
    return Seg2Writer.shot(dir.resolve(name), record, source, 3, level, more);
  }

  private Destination to(String name) {
    return Destination.of(dir.resolve(name)).listener(Listener.ofWarnings(warnings::add));
  }

  private Path join(int size, String name, Path... inputs) {
    Ranks.run(
        size,
        ranks -> {
          try (DataSet data = DataSet.join(ranks, List.of(inputs))) {
            data.copy(to(name));
          }
        });
    return dir.resolve(name);
  }

  private static List<Double> header(Path set, String name) {
    return Sets.traces(set, name).stream().map(trace -> trace.headers().get(name)).toList();
  }

  private static List<Float> levels(Path set) {
    return Sets.traces(set).stream().map(trace -> trace.samples().getLast()).toList();
  }

  @Test
  void seg2ReachesSegyWithItsGeometryAndDelay() throws IOException {
    Path seg2 = shot("a.dat", 17, 3, 6, "DELAY -0.0125", "STACK 2");
    ByteBuffer segy = ByteBuffer.wrap(Files.readAllBytes(join(1, "a.sgy", seg2)));
    ByteBuffer second = segy.slice(3600 + 272, 272);
    assertThat(List.of(8, 12, 36, 72, 80, 180))
        .map(second::getInt)
        .containsExactly(17, 2, -1, 3000, 2000, 2500);
    assertThat(List.of(30, 70, 108, 214, 114, 116, 156, 158))
        .map(at -> (int) second.getShort(at))
        .containsExactly(2, -1000, -125, -10, 8, 1000, 2017, 160);
    assertThat(second.getFloat(240)).isEqualTo(6);
    assertThat(TraceFormat.readAny(dir.resolve("a.sgy")))
        .usingRecursiveComparison()
        .isEqualTo(TraceFormat.readAny(seg2));
    assertThat(warnings).isEmpty();
  }

  @Test
  void aFractionOfAMetreInAnOffsetIsKeptOrWarnedOf() {
    Path seg2 = shot("a.dat", 1, 2.25, 1);
    assertThat(header(join(1, "a.js", seg2), "offset")).containsExactly(-2.25, -0.25, 1.75);
    assertThat(warnings).isEmpty();
    join(1, "a.su", seg2);
    assertThat(warnings).singleElement().asString().contains("OFFSET lost digits");
  }

  @ParameterizedTest
  @ValueSource(strings = {"all.js", "all.sgy", "all.su"})
  void everyFormatIsJoinedInTheOrderGivenWithAFrameForEachShot(String name) {
    Path[] inputs = {
      join(1, "a.su", shot("a.dat", 9, -1, 1)),
      shot("b.dat", 4, -2, 10),
      join(1, "c.js", shot("c.dat", 30, -3, 100)),
      join(1, "d.sgy", shot("d.dat", 5, -4, 1000))
    };
    Path all = join(3, name, inputs);
    assertThat(levels(all))
        .containsExactly(1f, 2f, 3f, 10f, 20f, 30f, 100f, 200f, 300f, 1e3f, 2e3f, 3e3f);
    assertThat(header(all, "fldr"))
        .containsExactly(9., 9., 9., 4., 4., 4., 30., 30., 30., 5., 5., 5.);
    assertThat(header(all, "offset"))
        .containsExactly(1., 3., 5., 2., 4., 6., 3., 5., 7., 4., 6., 8.);
    assertThat(header(all, "tracr").getLast()).isEqualTo(12);
    assertThat(Sets.axes(all)).containsExactly("CHANNEL 1..3", "FRAME 1..4");
    assertThat(warnings).isEmpty();
  }

  @Test
  void onlyAShotWhoseNumberIsTakenGetsANewOne() {
    Path first = shot("a.dat", 1, -1, 1);
    Path all = join(2, "all.js", first, shot("b.dat", 1, -2, 1), shot("c.dat", 2, -3, 1), first);
    assertThat(header(all, "fldr").stream().distinct()).containsExactly(1., 3., 2., 4.);
    assertThat(warnings).singleElement().asString().contains("b.dat is now 3", "a.dat is now 4");
  }

  @Test
  void aShotThatWasSplitBetweenFilesKeepsItsNumber() {
    Path rest = Seg2Writer.shot(dir.resolve("b.dat"), 7, -1, 1, 1, "CHANNEL_NUMBER 4");
    assertThat(header(join(1, "all.js", shot("a.dat", 7, -1, 1), rest), "fldr")).containsOnly(7.);
    assertThat(warnings).isEmpty();
  }

  @Test
  void eachTraceKeepsItsStartWhateverItsFilesRevision() throws IOException {
    Path old = join(1, "old.sgy", shot("a.dat", 1, -1, 1));
    // Revision 0 leaves bytes 215-216 to the writer.
    Files.write(
        old,
        ByteBuffer.wrap(Files.readAllBytes(old))
            .putShort(3500, (short) 0)
            .putShort(3814, (short) 77)
            .array());
    Path all = join(1, "all.sgy", old, shot("b.dat", 2, -1, 1, "DELAY 0.0125"));
    assertThat(TraceFormat.readAny(all))
        .map(trace -> trace.header().start())
        .containsExactly(-0.01, -0.01, -0.01, 0.0125, 0.0125, 0.0125);
  }

  @Test
  void setsWithOtherHeadersAndEncodingsAreJoined() {
    Path volume = Sets.volume(dir.resolve("a.js"), 8, 2, 1, _ -> 5);
    Path packed = dir.resolve("packed.js");
    Sets.on(1, volume, data -> data.copy(Destination.of(packed).compressed(true)));
    Path all =
        join(2, "all.sgy", packed, shot("b.dat", 2, -0.5, 1, "DELAY 0", "SAMPLE_INTERVAL 0.004"));
    assertThat(levels(all)).containsExactly(5f, 5f, 1f, 2f, 3f);
    assertThat(header(all, "inline")).containsExactly(7., 7., 0., 0., 0.);
    assertThat(header(all, "sx")).containsExactly(0., 0., -0.5, -0.5, -0.5);
    assertThat(header(all, "dt")).containsOnly(4000.);
    assertThat(header(all, "trid")).containsOnly(1.);
  }

  @Test
  void anInputThatDoesNotMatchIsNamedAndNothingIsWritten() throws IOException {
    Path first = shot("a.dat", 1, -1, 1);
    Path feet = join(1, "feet.sgy", first);
    Files.write(feet, ByteBuffer.wrap(Files.readAllBytes(feet)).putShort(3254, (short) 2).array());
    List<Path> others =
        List.of(
            shot("slow.dat", 2, -1, 1, "SAMPLE_INTERVAL 0.002"),
            Sets.volume(dir.resolve("long.js"), 9, 2, 1, _ -> 0),
            feet);
    List<String> causes = List.of("8 samples 0.002 s apart", "9 samples", "in feet");
    for (int k = 0; k < others.size(); k++) {
      Path other = others.get(k);
      assertThatThrownBy(() -> join(2, "all.sgy", first, first, other))
          .isInstanceOf(BadInputException.class)
          .hasMessageContainingAll(other.toString(), "a.dat", causes.get(k));
    }
    assertThat(dir.toFile().list()).noneMatch(name -> name.contains("all"));
  }

  @Test
  void repeatedBlowsAreAveragedByTheirCounts() {
    List<Path> blows =
        List.of(
            shot("a.dat", 1, -5, 999, "TRACE_TYPE DEAD"),
            shot("b.dat", 2, 9, 7),
            shot("c.dat", 3, -5, 2),
            shot("d.dat", 4, -5, 30, "STACK 3"),
            shot("e.dat", 5, -5, 1, "DELAY 0"));
    Ranks.run(
        2,
        ranks -> {
          try (DataSet data = DataSet.stack(ranks, blows)) {
            data.copy(to("stack.sgy"));
          }
        });
    Path stack = dir.resolve("stack.sgy");
    assertThat(levels(stack)).containsExactly(8f, 16f, 24f, 7f, 14f, 21f, 1f, 2f, 3f);
    assertThat(header(stack, "nvs")).containsExactly(4., 4., 4., 1., 1., 1., 1., 1., 1.);
    assertThat(header(stack, "fldr").stream().distinct()).containsExactly(1., 2., 5.);
    assertThat(header(stack, "trid")).containsOnly(1.);
  }

  @Test
  void shotsWithNoPositionsAreNotStacked() {
    Path blank = shot("a.dat", 1, 0, 1, "RECEIVER_LOCATION 0");
    assertThatThrownBy(() -> DataSet.stack(Communicator.alone(), List.of(blank, blank)))
        .hasMessageContaining("no source or receiver positions");
  }
}
