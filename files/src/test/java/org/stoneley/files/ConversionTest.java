package org.stoneley.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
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
  void aNameThatDoesNotFitGetsACode() throws IOException {
    Path csv = Files.writeString(folder.resolve("t.csv"), "time,A LONG NAME.p\n0,1\n0.5,2\n");
    Path mseed = folder.resolve("t.mseed");
    String code = Conversion.of(csv, mseed).run().codes().get("A LONG NAME");
    assertThat(FileInfo.of(mseed).all(true).describe().lines().getLast())
        .contains(code, "2 samples");
  }
}
