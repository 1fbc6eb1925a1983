package org.stoneley.parallel.internal.transport;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Transport} between ranks that also carries messages whose length the receiver does not
 * know, such as serialised objects. The length goes first, and the body follows under a tag of its
 * own. A wait for any message also makes room for the bodies whose lengths have come, so that a
 * receive that was started never holds its sender up.
 */
public final class Mail implements Transport {
  /** Tags stay under this. MPI promises twice as many, and bodies take the upper half. */
  private static final int BODY_TAGS = 1 << 14;

  private record Channel(int peer, int tag) {}

  private final Transport wire;

  /** The receives that have no room yet, in the order of their starts. */
  private final List<Arrival> unsized = new ArrayList<>();

  public Mail(Transport wire) {
    this.wire = wire;
  }

  @Override
  public int rank() {
    return wire.rank();
  }

  @Override
  public int size() {
    return wire.size();
  }

  @Override
  public Transfer send(MemorySegment data, int to, int tag) {
    return helping(wire.send(data, to, tag));
  }

  @Override
  public Transfer receive(MemorySegment buffer, int from, int tag) {
    return helping(wire.receive(buffer, from, tag));
  }

  public List<Transfer> sendSized(byte[] bytes, int to, int tag) {
    return List.of(
        send(MemorySegment.ofArray(new int[] {bytes.length}), to, tag),
        send(MemorySegment.ofArray(bytes), to, BODY_TAGS + tag));
  }

  public Arrival receiveSized(int from, int tag) {
    unsized.add(new Arrival(new Channel(from, tag)));
    return unsized.getLast();
  }

  private Transfer helping(Transfer transfer) {
    return () -> {
      makeRoom();
      return transfer.test();
    };
  }

  /** A channel's bodies come in order, so none gets room before an earlier one. */
  private void makeRoom() {
    if (unsized.isEmpty()) {
      return;
    }
    Set<Channel> held = new HashSet<>();
    for (Arrival arrival : unsized) {
      if (!held.contains(arrival.channel) && arrival.head.test()) {
        arrival.bytes = new byte[arrival.length[0]];
        arrival.body =
            wire.receive(
                MemorySegment.ofArray(arrival.bytes),
                arrival.channel.peer,
                BODY_TAGS + arrival.channel.tag);
      } else {
        held.add(arrival.channel);
      }
    }
    unsized.removeIf(arrival -> arrival.body != null);
  }

  /** The receive of what {@link #sendSized} sends. */
  public final class Arrival implements Transfer {
    private final Channel channel;
    private final int[] length = {0};
    private final Transfer head;
    private byte[] bytes = {};
    private @Nullable Transfer body;

    private Arrival(Channel channel) {
      this.channel = channel;
      head = wire.receive(MemorySegment.ofArray(length), channel.peer, channel.tag);
    }

    @Override
    public boolean test() {
      makeRoom();
      return body != null && body.test();
    }

    /** The message, once it is done. */
    public byte[] bytes() {
      return bytes;
    }
  }
}
