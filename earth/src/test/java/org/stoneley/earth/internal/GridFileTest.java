package org.stoneley.earth.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.BadInputException;

class GridFileTest {
  private static final int TRACES = 6;
  private static final int DEPTHS = 4;
  private static final int TRACE_BYTES = 240 + 4 * DEPTHS;

  @TempDir Path directory;

  @Test
  void inlinesAreXAndCrosslinesAreYInAnyStoredOrder() throws IOException {
    Samples all = read(segy(t -> 20 - 10 * (t % 2), t -> 5 + t / 2), null);
    assertThat(counts(all)).containsExactly(2, 3, DEPTHS);
    assertThat(all.get(0, 2, 3)).isEqualTo(53);
    assertThat(all.get(1, 1, 0)).isEqualTo(20);
  }

  @Test
  void oneLineRunsAlongXWhicheverNumberCountsIt() throws IOException {
    assertThat(read(segy(_ -> 1, t -> t), null).get(4, 0, 1)).isEqualTo(41);
    assertThat(read(segy(t -> t, _ -> 1), null).get(4, 0, 1)).isEqualTo(41);
    assertThat(read(segy(_ -> 1, t -> t), new int[] {1, 6, DEPTHS}).get(0, 4, 1)).isEqualTo(41);
  }

  @Test
  void withoutGeometryTheShapePlacesTheTraces() throws IOException {
    Path file = segy(_ -> 0, _ -> 0);
    assertThat(read(file, new int[] {3, 2, DEPTHS}).get(2, 0, 1)).isEqualTo(41);
    assertRefused(file, null, "shape = [nx, ny, nz]");
    assertRefused(file, new int[] {4, 2, DEPTHS}, "6 traces of 4 samples");
  }

  @Test
  void aShapeMayNotContradictTheGeometry() throws IOException {
    assertRefused(segy(t -> t / 3, t -> t % 3), new int[] {3, 2, DEPTHS}, "2 inlines");
  }

  @Test
  void aFileCutInsideOrBetweenTracesIsRefused() throws IOException {
    Path file = segy(t -> t / 3, t -> t % 3);
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 5));
    assertRefused(file, null, "truncated");
    Files.write(file, Arrays.copyOf(whole, whole.length - TRACE_BYTES));
    assertRefused(file, null, "fill no grid");
  }

  @Test
  void aWindowHoldsOnlyItsSamples() throws IOException {
    try (GridFile file = GridFile.open(segy(t -> t / 3, t -> t % 3), null)) {
      Samples part =
          file.window(new int[] {1, 1, 2}, new int[] {1, 2, 3}, value -> 2 * value, false);
      assertThat(counts(part)).containsExactly(1, 2, 2);
      assertThat(part.min()).isEqualTo(2 * 42);
      assertThat(part.max()).isEqualTo(2 * 53);
    }
  }

  /** Sample k of stored trace t is 10 t + k. */
  private Path segy(IntUnaryOperator inline, IntUnaryOperator crossline) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(3600 + TRACES * TRACE_BYTES);
    bytes.putShort(3216, (short) 1000).putShort(3220, (short) DEPTHS).putShort(3224, (short) 5);
    for (int t = 0; t < TRACES; t++) {
      int start = 3600 + t * TRACE_BYTES;
      bytes.putShort(start + 114, (short) DEPTHS);
      bytes.putInt(start + 188, inline.applyAsInt(t)).putInt(start + 192, crossline.applyAsInt(t));
      for (int k = 0; k < DEPTHS; k++) {
        bytes.putFloat(start + 240 + 4 * k, 10 * t + k);
      }
    }
    return Files.write(directory.resolve("vp.SGY"), bytes.array());
  }

  private static Samples read(Path path, int[] shape) {
    try (GridFile file = GridFile.open(path, shape)) {
      int[] last = {file.count(0) - 1, file.count(1) - 1, file.count(2) - 1};
      return file.window(new int[3], last, value -> value, false);
    }
  }

  private static int[] counts(Samples samples) {
    return new int[] {samples.count(0), samples.count(1), samples.count(2)};
  }

  private static void assertRefused(Path path, int[] shape, String message) {
    assertThatThrownBy(() -> read(path, shape))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("vp.SGY", message);
  }
}
