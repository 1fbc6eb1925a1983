package org.stoneley.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConversionTest {
  @TempDir Path folder;

  @Test
  void aGridComesBackFromSegyWithItsShapeAndItsBytes() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(4 * 24).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, 24).forEach(bytes::putFloat);
    Path raw = Files.write(folder.resolve("vp.f32"), bytes.array());
    Path segy = folder.resolve("vp.segy");
    Conversion conversion = Conversion.of(raw, segy);
    assertThatThrownBy(conversion::run).hasMessageContaining("`shape = NX,NY,NZ`");
    var _ = conversion.shape(2, 3, 4).run();
    assertThat(FileInfo.of(segy).describe().facts())
        .containsEntry("traces", "6")
        .containsEntry("values", "0 to 23");
    assertThat(Conversion.of(segy, folder.resolve("back.f32")).run().shape())
        .containsExactly(2, 3, 4);
    assertThat(folder.resolve("back.f32")).hasSameBinaryContentAs(raw);
    assertThatThrownBy(conversion.shape(2, 3, 4)::run).hasMessageContaining("`force`");
  }

  @Test
  void aBigEndianGridIsRefusedAndNoLittleEndianOneIs() throws IOException {
    Random random = new Random(1);
    List<IntToDoubleFunction> usual =
        List.of(
            _ -> 1500,
            i -> i < 500 ? 1500 : 2500,
            i -> i % 7 == 0 ? Double.NaN : 1.5 + i * 1e-3,
            i -> i < 900 ? 0 : 1e-9 * random.nextGaussian());
    for (IntToDoubleFunction values : usual) {
      assertThatThrownBy(grid(values, ByteOrder.BIG_ENDIAN)::run)
          .hasMessageContaining("big-endian");
      assertThat(folder.resolve("grid.segy")).doesNotExist();
    }
    List<IntToDoubleFunction> extreme =
        List.of(
            _ -> 0,
            _ -> 1e21,
            i -> i < 990 ? -1e30 : 1.7,
            i -> i < 990 ? Double.NaN : 1.7,
            i -> Math.exp(-0.1 * i),
            _ -> 1e-30 * random.nextGaussian());
    for (IntToDoubleFunction values : Stream.concat(usual.stream(), extreme.stream()).toList()) {
      assertThat(grid(values, ByteOrder.LITTLE_ENDIAN).force(true).run().shape())
          .containsExactly(10, 10, 10);
    }
  }

  private Conversion grid(IntToDoubleFunction values, ByteOrder order) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(4000).order(order);
    IntStream.range(0, 1000).forEach(i -> bytes.putFloat((float) values.applyAsDouble(i)));
    Path raw = Files.write(folder.resolve("grid.f32"), bytes.array());
    return Conversion.of(raw, folder.resolve("grid.segy")).shape(10, 10, 10);
  }

  @Test
  void aNameThatDoesNotFitGetsACode() throws IOException {
    Path csv = Files.writeString(folder.resolve("t.csv"), "time,A LONG NAME.p\n0,1\n0.5,2\n");
    Path mseed = folder.resolve("t.mseed");
    String code = Conversion.of(csv, mseed).run().codes().get("A LONG NAME");
    assertThat(FileInfo.of(mseed).all(true).describe().lines().getLast())
        .contains(code, "2 samples");
  }
}
