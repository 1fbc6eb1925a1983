package org.stoneley.parallel;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.stoneley.parallel.internal.transport.Mail;
import org.stoneley.parallel.internal.transport.Parcels;
import org.stoneley.parallel.internal.transport.ThreadWorld;
import org.stoneley.parallel.internal.transport.Transport;

/**
 * One rank's link to the others, for use by one thread at a time.
 *
 * <p>A buffer is any memory segment, on the heap or off it, of any size. A receive's buffer must be
 * just as long as the message. Objects must be serializable, and arrive as copies. Messages between
 * two ranks with the same tag arrive in order. A blocking send may wait for its receive.
 *
 * <p>Everything from {@link #barrier} on is collective. It is built from sends and receives, so
 * results have the same bits with threads and with any MPI.
 *
 * <pre>{@code
 * Ranks.run(4, ranks -> {
 *   long sum = ranks.reduce(ranks.rank(), Reduction.SUM);
 * });
 * }</pre>
 */
public final class Communicator {
  /** Tags run from 0 to this. */
  public static final int LAST_TAG = 16_000;

  private static final int OWN_TAG = LAST_TAG + 1;

  /** MPI counts bytes in an int. */
  private static final long PIECE = 1 << 30;

  private final Mail transport;

  Communicator(Transport transport) {
    this.transport = new Mail(transport);
  }

  /** The only rank of a world of its own, also under MPI. */
  public static Communicator alone() {
    return new Communicator(ThreadWorld.alone());
  }

  /** This rank's number, from 0. */
  public int rank() {
    return transport.rank();
  }

  public int size() {
    return transport.size();
  }

  public Request startSend(MemorySegment data, int to, int tag) {
    return start(true, data, to, checked(tag));
  }

  public Request startReceive(MemorySegment buffer, int from, int tag) {
    return start(false, buffer, from, checked(tag));
  }

  public void send(MemorySegment data, int to, int tag) {
    startSend(data, to, tag).await();
  }

  public void receive(MemorySegment buffer, int from, int tag) {
    startReceive(buffer, from, tag).await();
  }

  /** Starts to send an object, which may be changed as soon as this returns. */
  public Request startSendObject(Object value, int to, int tag) {
    return post(value, to, checked(tag));
  }

  public void sendObject(Object value, int to, int tag) {
    startSendObject(value, to, tag).await();
  }

  public <T> Delivery<T> startReceiveObject(Class<T> type, int from, int tag) {
    return expect(type, from, checked(tag));
  }

  public <T> T receiveObject(Class<T> type, int from, int tag) {
    return startReceiveObject(type, from, tag).await();
  }

  /** Returns once every rank has called it. */
  public void barrier() {
    for (int distance = 1; distance < size(); distance *= 2) {
      shift(MemorySegment.NULL, MemorySegment.NULL, distance);
    }
  }

  /** Copies the root's buffer into that of every other rank. */
  public void broadcast(MemorySegment buffer, int root) {
    spread(
        root,
        from -> start(false, buffer, from, OWN_TAG).await(),
        to -> start(true, buffer, to, OWN_TAG).await());
  }

  /** Returns the root's value. The others' are ignored. */
  public <T> T broadcastObject(T value, int root) {
    List<T> held = new ArrayList<>(Collections.singletonList(value));
    spread(
        root,
        from -> held.set(0, like(value, fetch(from, OWN_TAG))),
        to -> post(held.getFirst(), to, OWN_TAG).await());
    return held.getFirst();
  }

  /** Sends to the rank so far up the ring, and receives from the one as far down. */
  public void shift(MemorySegment data, MemorySegment buffer, int distance) {
    trade(data, along(distance), buffer, along(-(long) distance));
  }

  public <T> T shiftObject(T value, int distance) {
    return tradeObjects(value, along(distance), along(-(long) distance));
  }

  /** Combines one number from each rank, and returns the result to all. */
  public long reduce(long value, Reduction how) {
    long[] held = {value};
    reduce(MultiArray.wrap(MemorySegment.ofArray(held), Element.LONG, 1), how);
    return held[0];
  }

  public double reduce(double value, Reduction how) {
    double[] held = {value};
    reduce(MultiArray.wrap(MemorySegment.ofArray(held), Element.DOUBLE, 1), how);
    return held[0];
  }

  /** Combines the ranks' dense arrays of numbers value by value, and leaves the result in each. */
  public void reduce(MultiArray values, Reduction how) {
    MemorySegment own = values.dense();
    collect(
        from -> {
          try (MultiArray other = MultiArray.of(values.element(), values.lengths())) {
            start(false, other.dense(), from, OWN_TAG).await();
            values.combine(other, how);
          }
        },
        to -> start(true, own, to, OWN_TAG).await());
    broadcast(own, 0);
  }

  /** Combines objects in the order of the ranks, by an associative function, for all ranks. */
  public <T> T reduceObjects(T value, BinaryOperator<T> combine) {
    List<T> held = new ArrayList<>(Collections.singletonList(value));
    collect(
        from -> held.set(0, combine.apply(held.getFirst(), like(value, fetch(from, OWN_TAG)))),
        to -> post(held.getFirst(), to, OWN_TAG).await());
    return broadcastObject(held.getFirst(), 0);
  }

  /** Returns every rank's value to all, by rank. */
  public <T> List<T> gatherObjects(T value) {
    List<T> own = new ArrayList<>(Collections.singletonList(value));
    return reduceObjects(
        own,
        (lower, higher) -> {
          lower.addAll(higher);
          return lower;
        });
  }

  /** Sends {@code data.get(r)} to each rank r, and fills {@code buffers.get(r)} from it. */
  public void allToAll(List<MemorySegment> data, List<MemorySegment> buffers) {
    requireOneEach(data);
    requireOneEach(buffers);
    eachDistance(d -> shift(data.get(along(d)), buffers.get(along(-d)), d));
  }

  /** Sends {@code values.get(r)} to each rank r, and returns what each sent here, by rank. */
  public <T> List<T> allToAllObjects(List<T> values) {
    requireOneEach(values);
    List<T> received = new ArrayList<>(values);
    eachDistance(d -> received.set(along(-d), shiftObject(values.get(along(d)), d)));
    return received;
  }

  void trade(MemorySegment data, int to, MemorySegment buffer, int from) {
    Request receiving = start(false, buffer, from, OWN_TAG);
    Request sending = start(true, data, to, OWN_TAG);
    receiving.await();
    sending.await();
  }

  <T> T tradeObjects(T value, int to, int from) {
    Request sending = post(value, to, OWN_TAG);
    T received = like(value, fetch(from, OWN_TAG));
    sending.await();
    return received;
  }

  private void eachDistance(IntConsumer step) {
    IntStream.range(0, size()).forEach(step);
  }

  /** Goes down a binomial tree. */
  private void spread(int root, IntConsumer receive, IntConsumer send) {
    int place = along(-Objects.checkIndex(root, size()));
    int reach = place == 0 ? 2 * Integer.highestOneBit(size()) : Integer.lowestOneBit(place);
    if (place != 0) {
      receive.accept(along(-reach));
    }
    for (int distance = reach / 2; distance > 0; distance /= 2) {
      if (place + distance < size()) {
        send.accept(along(distance));
      }
    }
  }

  /** Goes up a binomial tree to rank 0, joining neighbouring spans of ranks. */
  private void collect(IntConsumer receive, IntConsumer send) {
    for (int distance = 1; distance < size(); distance *= 2) {
      if ((rank() & distance) != 0) {
        send.accept(rank() - distance);
        return;
      }
      if (rank() + distance < size()) {
        receive.accept(rank() + distance);
      }
    }
  }

  private Request start(boolean sending, MemorySegment data, int peer, int tag) {
    Objects.checkIndex(peer, size());
    if (!data.scope().isAlive() || (!sending && data.isReadOnly())) {
      throw new IllegalArgumentException("The buffer is closed, or cannot be written");
    }
    List<Transport.Transfer> pieces = new ArrayList<>(1);
    // The last piece is never full, so a length that differs always shows.
    for (long at = 0; at <= data.byteSize(); at += PIECE) {
      MemorySegment piece = data.asSlice(at, Math.min(PIECE, data.byteSize() - at));
      pieces.add(sending ? transport.send(piece, peer, tag) : transport.receive(piece, peer, tag));
    }
    return new Request(pieces);
  }

  private Request post(Object value, int to, int tag) {
    return new Request(
        transport.sendSized(Parcels.wrap(value), Objects.checkIndex(to, size()), tag));
  }

  private <T> Delivery<T> expect(Class<T> type, int from, int tag) {
    return new Delivery<>(type, transport.receiveSized(Objects.checkIndex(from, size()), tag));
  }

  private Object fetch(int from, int tag) {
    return expect(Object.class, from, tag).await();
  }

  /** In a collective call, every rank passes the same type. */
  @SuppressWarnings({"unchecked", "UnusedVariable"})
  private static <T> T like(T own, Object received) {
    return (T) received;
  }

  private int along(long distance) {
    return Math.floorMod(rank() + distance, size());
  }

  private void requireOneEach(List<?> parts) {
    if (parts.size() != size()) {
      throw new IllegalArgumentException(size() + " ranks need as many parts, not " + parts.size());
    }
  }

  private static int checked(int tag) {
    return Objects.checkIndex(tag, LAST_TAG + 1);
  }
}
