package org.stoneley.signal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;

class DataSetTest {
  @TempDir Path dir;
  private Path set;
  private Path out;

  @BeforeEach
  void write() {
    set =
        Sets.volume(
            dir.resolve("a.js"),
            205,
            4,
            5,
            at -> Math.sin(at[0] + 7.0 * at[1]) * Math.pow(0.97, (double) at[0]) * at[2]);
    out = dir.resolve("b.js");
  }

  @Test
  void aProcessedVolumeKeepsItsAxes() {
    Path last = dir.resolve("c.segy");
    Sets.on(3, set, data -> data.processVolumes(Destination.of(last), _ -> {}));
    assertThat(Sets.axes(last)).containsExactly("CROSSLINE 100..106", "INLINE 7..11");
  }

  @Test
  void compressionKeepsEachWindowToHalfACount() {
    Sets.on(3, set, data -> data.copy(Destination.of(out).compressed(true)));
    assertThat(out.resolve("TraceFile0")).hasSize(20 * (3 * 4 + 206 * 2));
    List<Float> exact = Sets.traces(set).getLast().samples();
    List<Float> rounded = Sets.traces(out).getLast().samples();
    for (int i = 0; i < 205; i++) {
      double peak = 4 * Math.pow(0.97, i - i % 100);
      assertThat((double) rounded.get(i)).isCloseTo(exact.get(i), within(0.51 * peak / 32766));
    }
    assertThat(Sets.traces(out).getFirst().samples()).containsOnly(0f);
  }

  @Test
  void readsBigEndianSetsOnSecondaryStorageWithShortFrames() throws IOException {
    List<Sets.Plain> expected = new ArrayList<>(Sets.traces(set, "crossline").subList(0, 16));
    expected.remove(7);
    Files.write(
        set.resolve("TraceMap"),
        ByteBuffer.allocate(20).putInt(4).putInt(3).putInt(4).putInt(4).array());
    Path secondary = Files.createDirectories(dir.resolve("disk 2/a.js"));
    for (String name : List.of("TraceFile0", "TraceFile1", "TraceHeaders0", "TraceHeaders1")) {
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(set.resolve(name)));
      bytes
          .asIntBuffer()
          .put(ByteBuffer.wrap(bytes.array().clone()).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer());
      Files.write(secondary.resolve(name), bytes.array());
      Files.delete(set.resolve(name));
    }
    // The last extent's frame is now empty, so its file need not exist.
    Files.delete(set.resolve("TraceFile2"));
    edit("FileProperties.xml", "LITTLE_ENDIAN", "BIG_ENDIAN");
    edit("VirtualFolders.xml", ".,READ", secondary.getParent() + ",READ");
    assertThat(Sets.traces(set, "crossline")).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TraceFile1", "TraceHeaders2", "TraceMap"})
  void refusesAShortOrMissingFileByName(String name) throws IOException {
    byte[] bytes = Files.readAllBytes(set.resolve(name));
    Files.write(set.resolve(name), Arrays.copyOf(bytes, bytes.length - 1));
    assertRefused(name + " is short");
    Files.delete(set.resolve(name));
    assertRefused(name);
  }

  @ParameterizedTest
  @CsvSource({
    "FileProperties.xml, FLOAT, COMPRESSED_INT08, COMPRESSED_INT08",
    "FileProperties.xml, 205 4 5, 205 4, AxisLengths",
    "FileProperties.xml, 205 4 5, 205 3 5, a fold of 4",
    "FileProperties.xml, > 8 <, > 9 <, byteOffset",
    "TraceFile.xml, </parset>, '', not whole XML",
    "Status.properties, true, false, no traces"
  })
  void refusesABrokenDescription(String file, String from, String to, String cause)
      throws IOException {
    edit(file, from, to);
    assertRefused(cause);
  }

  @Test
  void aFailureOnOneRankLeavesTheEarlierSetAndNothingElse() {
    Sets.on(1, set, data -> data.copy(Destination.of(out)));
    assertThatThrownBy(() -> Sets.on(1, set, data -> data.copy(Destination.of(out))))
        .hasMessageContaining("`force`");
    assertThatThrownBy(() -> Sets.on(1, set, data -> data.copy(Destination.of(set).force(true))))
        .hasMessageContaining("the input");
    Consumer<Frame> failing =
        frame -> {
          frame.samples(0)[0] = 99;
          if (frame.index() == 4) {
            throw new IllegalStateException("frame 4 is bad");
          }
        };
    assertThatThrownBy(() ->
            Sets.on(3, set, data -> data.processFrames(Destination.of(out).force(true), failing)))
        .hasMessage("frame 4 is bad");
    assertThat(Sets.traces(out)).isEqualTo(Sets.traces(set));
    assertThat(dir.toFile().list()).containsExactlyInAnyOrder("a.js", "b.js");
  }

  @Test
  void aWriteUnderWayOpensUnderNoName() {
    Consumer<Frame> looking =
        _ -> {
          assertThat(out).doesNotExist();
          assertThatThrownBy(() -> Sets.traces(dir.resolve(".b.js.part")))
              .hasMessageContaining("cut short");
        };
    Sets.on(1, set, data -> data.processFrames(Destination.of(out), looking));
    assertThat(Sets.traces(out)).hasSize(20);
  }

  @Test
  void aSecondWriteToOneNameIsRefusedAndLeavesTheFirstWhole() {
    Consumer<Frame> intruding =
        _ ->
            assertThatThrownBy(() -> Sets.on(2, set, data -> data.copy(Destination.of(out))))
                .hasMessageContaining("Another job is writing");
    Sets.on(1, set, data -> data.processFrames(Destination.of(out), intruding));
    assertThat(Sets.traces(out)).isEqualTo(Sets.traces(set));
    assertThat(dir.toFile().list()).containsExactlyInAnyOrder("a.js", "b.js");
  }

  @Test
  void aRankThatFindsTheDraftGoneLeavesTheLastWordToTheOneThatFailed() {
    CountDownLatch discarded = new CountDownLatch(1);
    Consumer<Frame> step =
        frame -> {
          if (frame.index() == 1) {
            throw new IllegalStateException("frame 1 is bad");
          }
          await(discarded, 60_000);
        };
    Consumer<DataSet> slowToReport =
        data -> {
          try {
            data.processFrames(Destination.of(out), step);
          } catch (IllegalStateException e) {
            discarded.countDown();
            await(new CountDownLatch(1), 300);
            throw e;
          }
        };
    assertThatThrownBy(() -> Sets.on(2, set, slowToReport)).hasMessage("frame 1 is bad");
    assertThat(dir.toFile().list()).containsExactly("a.js");
  }

  @Test
  void extendedTextAndAWritersOwnBytesComeBack() throws IOException {
    Path plain = dir.resolve("plain.segy");
    Sets.on(1, set, data -> data.copy(Destination.of(plain)));
    byte[] bytes = Files.readAllBytes(plain);
    ByteBuffer marked = ByteBuffer.allocate(bytes.length + 6400).put(bytes, 0, 3600);
    marked.put("((Notes)) <&> ".repeat(500).getBytes(US_ASCII), 0, 6400);
    marked.put(bytes, 3600, bytes.length - 3600);
    marked.putInt(3400, 1234).putShort(3504, (short) 2).putInt(3596, -5);
    Path before = Files.write(dir.resolve("before.segy"), marked.array());
    Path after = dir.resolve("after.segy");
    Sets.on(2, before, data -> data.copy(Destination.of(out)));
    Sets.on(3, out, data -> data.copy(Destination.of(after)));
    assertThat(after).hasSameBinaryContentAs(before);
  }

  @Test
  void findsARotatedBinGridInSegy() {
    Path bare = dir.resolve("bare.segy");
    Path placed = dir.resolve("placed.segy");
    Sets.on(1, set, data -> data.copy(Destination.of(bare)));
    Consumer<Frame> place =
        frame -> {
          for (int t = 0; t < frame.traces(); t++) {
            frame.setHeader(t, "scalco", -100);
            frame.setHeader(t, "cdpx", 600_000.25 + 20 * frame.index() - 3 * t);
            frame.setHeader(t, "cdpy", 6_000_000.5 + 15 * frame.index() + 4 * t);
          }
        };
    Sets.on(1, bare, data -> data.processFrames(Destination.of(placed), place));
    Sets.on(2, placed, data -> data.copy(Destination.of(out)));
    try (DataSet data = DataSet.open(Communicator.alone(), out)) {
      assertThat(data.binCentre(9, 106).orElseThrow())
          .containsExactly(new double[] {600_031.25, 6_000_042.5}, within(1e-6));
      assertThat(data.axes().get(1).position(1)).isCloseTo(5, within(1e-6));
      assertThat(data.axes().get(2).position(1)).isCloseTo(25, within(1e-6));
    }
  }

  private static void await(CountDownLatch latch, long milliseconds) {
    try {
      var _ = latch.await(milliseconds, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void edit(String file, String from, String to) throws IOException {
    Files.writeString(set.resolve(file), Files.readString(set.resolve(file)).replace(from, to));
  }

  private void assertRefused(String cause) {
    assertThatThrownBy(() -> Sets.on(2, set, DataSet::traces))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }
}
