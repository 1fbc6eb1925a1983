package org.stoneley.parallel;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

final class MessageProperties {
  private MessageProperties() {}

  static void messages(Communicator ranks, Random random) {
    int up = (ranks.rank() + 1) % ranks.size();
    int down = (ranks.rank() + ranks.size() - 1) % ranks.size();
    int length = random.nextInt(1 << random.nextInt(19));
    try (Arena arena = Arena.ofConfined()) {
      Request first = ranks.startSend(bytes(ranks.rank(), length), up, 5);
      Request second = ranks.startSend(arena.allocate(length).copyFrom(bytes(up, length)), up, 6);
      Request third = ranks.startSendObject("from " + ranks.rank(), up, 5);
      // Tags may be taken out of order, and each keeps its own.
      MemorySegment buffer = arena.allocate(length);
      ranks.receive(buffer, down, 6);
      assertThat(buffer.mismatch(bytes(ranks.rank(), length))).isEqualTo(-1);
      Request receiving = ranks.startReceive(buffer, down, 5);
      assertThat(ranks.receiveObject(String.class, down, 5)).isEqualTo("from " + down);
      List.of(receiving, first, second, third).forEach(Request::await);
      assertThat(receiving.isDone()).isTrue();
      assertThat(buffer.mismatch(bytes(down, length))).isEqualTo(-1);
    }
  }

  /** Every rank blocks in its sends, which only the receives that were started can end. */
  static void objects(Communicator ranks, Random random) {
    int up = (ranks.rank() + 1) % ranks.size();
    int down = (ranks.rank() + ranks.size() - 1) % ranks.size();
    int[] lengths = random.ints(4, 0, 18).map(bits -> 1 << bits).toArray();
    List<Delivery<String>> coming =
        IntStream.range(0, 4)
            .mapToObj(i -> ranks.startReceiveObject(String.class, down, i / 3))
            .toList();
    assertThat(ranks.reduce(coming.getFirst().isDone() ? 1 : 0, Reduction.MAX)).isZero();
    for (int i : new int[] {3, 0, 1, 2}) {
      ranks.sendObject((i + ":" + ranks.rank()).repeat(lengths[i]), up, i / 3);
    }
    for (int i = 3; i >= 0; i--) {
      assertThat(coming.get(i).await()).isEqualTo((i + ":" + down).repeat(lengths[i]));
      assertThat(coming.get(i).isDone()).isTrue();
    }
  }

  static void collectives(Communicator ranks, Random random) {
    int size = ranks.size();
    int rank = ranks.rank();
    int root = random.nextInt(size);
    int length = random.nextInt(20_000);
    MemorySegment buffer = bytes(rank, length);
    ranks.broadcast(buffer, root);
    assertThat(buffer.mismatch(bytes(root, length))).isEqualTo(-1);
    assertThat(ranks.broadcastObject(rank, root)).isEqualTo(root);

    int distance = random.nextInt(-9, 9);
    int source = Math.floorMod(rank - distance, size);
    ranks.shift(bytes(rank, length), buffer, distance);
    assertThat(buffer.mismatch(bytes(source, length))).isEqualTo(-1);
    assertThat(ranks.shiftObject(rank, distance)).isEqualTo(source);
    ranks.barrier();

    assertThat(ranks.reduce((1L << 55) + rank, Reduction.SUM))
        .isEqualTo(((long) size << 55) + size * (size - 1L) / 2);
    assertThat(ranks.reduce(0.5 - rank, Reduction.MIN)).isEqualTo(1.5 - size);
    int[] pair = {rank, -rank};
    ranks.reduce(MultiArray.wrap(MemorySegment.ofArray(pair), Element.INT, 2), Reduction.MAX);
    assertThat(pair).containsExactly(size - 1, 0);
    List<Integer> all = IntStream.range(0, size).boxed().toList();
    assertThat(ranks.reduceObjects("" + rank, String::concat))
        .isEqualTo(all.stream().map(String::valueOf).collect(Collectors.joining()));
    assertThat(ranks.gatherObjects(rank)).isEqualTo(all);

    List<MemorySegment> buffers = all.stream().map(r -> bytes(0, length * r + rank)).toList();
    ranks.allToAll(all.stream().map(r -> bytes(r + 9 * rank, length * rank + r)).toList(), buffers);
    all.forEach(r ->
        assertThat(buffers.get(r).mismatch(bytes(rank + 9 * r, length * r + rank))).isEqualTo(-1));
    assertThat(ranks.allToAllObjects(all.stream().map(r -> rank + ">" + r).toList()))
        .isEqualTo(all.stream().map(r -> r + ">" + rank).toList());
  }

  private static MemorySegment bytes(int seed, int length) {
    byte[] bytes = new byte[length];
    new Random(seed).nextBytes(bytes);
    return MemorySegment.ofArray(bytes);
  }
}
