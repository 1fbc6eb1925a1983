package org.stoneley.parallel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MultiArrayTest {
  private final int[] storage = IntStream.range(0, 24).toArray();
  private final MultiArray array =
      MultiArray.wrap(MemorySegment.ofArray(storage), Element.INT, 4, 3, 2)
          .named("time", "crossline", "inline");

  @Test
  void decomposesThirteenOverFourAsThePaperDoes() {
    assertThat(IntStream.range(0, 4).mapToObj(r -> Decomposition.BLOCK.range(13, r, 4)))
        .containsExactly(
            Range.fortran(1, 4, 1),
            Range.fortran(5, 8, 1),
            Range.fortran(9, 12, 1),
            Range.fortran(13, 13, 1));
    assertThat(IntStream.range(0, 4).mapToObj(r -> Decomposition.CIRCULAR.range(13, r, 4)))
        .containsExactly(
            Range.fortran(1, 13, 4),
            Range.fortran(2, 10, 4),
            Range.fortran(3, 11, 4),
            Range.fortran(4, 12, 4));
    assertThat(Decomposition.BLOCK.range(5, 3, 4).count()).isZero();
    assertThat(Decomposition.BLOCK.owner(12, 13, 4)).isEqualTo(3);
    assertThat(Decomposition.CIRCULAR.owner(12, 13, 4)).isZero();
  }

  @Test
  void viewsShareStorageInFortranOrder() {
    MultiArray view =
        array
            .view(Range.of(3, 0, -2), Range.fortran(2, 3, 1), Range.all(2))
            .slice(MultiArray.FRAME, 1);
    int[] copy = new int[4];
    MultiArray.wrap(MemorySegment.ofArray(copy), Element.INT, 2, 2).copyFrom(view);
    assertThat(copy).containsExactly(19, 17, 23, 21);
    view.setDouble(-7, 1, 0);
    assertThat(storage[17]).isEqualTo(-7);
    assertThat(view.names()).containsExactly("time", "crossline");
  }

  @Test
  void namesFollowATransposeInPlace() {
    array.transpose(Transpose.T312);
    assertThat(array.axis("time")).isEqualTo(MultiArray.TRACE);
    assertThat(storage).startsWith(0, 12, 1, 13, 2, 14, 3, 15, 4, 16);
    String[] words = {"a", "b", "c", "d", "e", "f"};
    MultiArray.wrap(words, 3, 2).transpose(Transpose.T21);
    assertThat(words).containsExactly("a", "d", "b", "e", "c", "f");
  }

  @Test
  void holdsMoreThanTwoBillionElements() {
    // Only the pages that are touched take memory.
    try (MultiArray large = MultiArray.of(Element.BYTE, 1 << 16, (1 << 15) + 1)) {
      large.setLong(42, 5, 1 << 15);
      assertThat(large.storage().get(JAVA_BYTE, (1L << 31) + 5)).isEqualTo((byte) 42);
      assertThat(large.slice(MultiArray.SAMPLE, 5).getLong(1 << 15)).isEqualTo(42);
    }
  }

  @Test
  void refusesWhatWouldReadTheWrongValues() {
    assertThatThrownBy(() -> array.getLong(4, 0, 0)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> array.view(0, Range.fortran(0, 2, 1)))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> array.getLong(0, 0)).hasMessageContaining("3 axes");
    assertThatThrownBy(() -> array.transpose(Transpose.T21)).hasMessageContaining("3 axes");
    assertThatThrownBy(() -> array.slice(2, 0).transpose(Transpose.T21))
        .hasMessageContaining("view");
    assertThatThrownBy(() -> array.getObject(0, 0, 0)).hasMessageContaining("numbers");
    MultiArray closed = MultiArray.of(Element.FLOAT, 64, 64);
    closed.close();
    assertThatThrownBy(() -> closed.transpose(Transpose.T21))
        .isInstanceOf(IllegalStateException.class);
  }
}
