package org.stoneley.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(300)
class RanksTest {
  static Stream<Arguments> properties() {
    return Suite.PROPERTIES.keySet().stream()
        .flatMap(name -> IntStream.of(1, 2, 3, 4, 7).mapToObj(size -> Arguments.of(name, size)));
  }

  @ParameterizedTest
  @MethodSource("properties")
  void holdsOnThreads(String property, int size) {
    Ranks.run(size, ranks -> Suite.check(property, ranks, Integer.getInteger("seeds", 10)));
  }

  @Test
  void aFailureEndsRanksThatWaitAndIsThrown() {
    RuntimeException failure = new RuntimeException("the disk of rank 2 is full");
    assertThatThrownBy(() ->
            Ranks.run(
                4,
                ranks -> {
                  if (ranks.rank() == 2) {
                    throw failure;
                  }
                  ranks.barrier();
                }))
        .isSameAs(failure);
  }

  @Test
  void aMessageThatCannotComeIsAnErrorNotAHang() {
    assertThatThrownBy(() ->
            Ranks.run(
                2,
                ranks -> {
                  if (ranks.rank() == 0) {
                    ranks.barrier();
                  }
                }))
        .hasMessage("Rank 0 waits for rank 1, which has ended");
    assertThatThrownBy(() ->
            Ranks.run(
                2, ranks -> ranks.broadcast(MemorySegment.ofArray(new byte[3 + ranks.rank()]), 0)))
        .hasMessage("Rank 0 sent 3 bytes where 4 were expected");
  }

  @Test
  void returnsTheResultOfRankZero() {
    assertThat(Ranks.<String>call(3, ranks -> ranks.rank() + " of " + ranks.size()))
        .isEqualTo("0 of 3");
    assertThatThrownBy(() -> Ranks.run(0, Communicator::barrier)).hasMessageContaining("from 1");
  }
}
