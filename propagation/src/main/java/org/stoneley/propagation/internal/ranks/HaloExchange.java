package org.stoneley.propagation.internal.ranks;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Element;
import org.stoneley.parallel.MultiArray;
import org.stoneley.parallel.Request;

/** The messages that refill one rank's margin before a block: one to and from each neighbour. */
final class HaloExchange implements AutoCloseable {
  private static final int TAG = 1;

  /** A part of the field with this number. */
  private record Piece(int field, Box box) implements Serializable {}

  private record Message(int peer, List<Piece> pieces, MultiArray buffer) {}

  private final Backend backend;
  private final Communicator ranks;
  private final List<LocalField> fields;
  private final List<Message> leaving = new ArrayList<>();
  private final List<Message> arriving = new ArrayList<>();
  private final List<Request> sends = new ArrayList<>();
  private final List<Request> receives = new ArrayList<>();

  /** Tells each rank what this one needs of it, for the fields that steps change. Collective. */
  HaloExchange(
      Backend backend,
      Communicator ranks,
      Partition partition,
      List<LocalField> fields,
      Map<Field, Box> needs) {
    this.backend = backend;
    this.ranks = ranks;
    this.fields = fields;
    List<List<Piece>> wanted = new ArrayList<>();
    for (int peer = 0; peer < ranks.size(); peer++) {
      List<Piece> pieces = new ArrayList<>();
      for (int f = 0; f < fields.size() && peer != ranks.rank(); f++) {
        LocalField field = fields.get(f);
        Box box =
            needs
                .getOrDefault(field.local(), Boxes.NOWHERE)
                .overlap(field.whole().box())
                .overlap(partition.box(peer));
        if (!Boxes.isEmpty(box)) {
          pieces.add(new Piece(f, box));
        }
      }
      wanted.add(pieces);
    }
    list(wanted, arriving);
    list(ranks.allToAllObjects(wanted), leaving);
  }

  private static void list(List<List<Piece>> byPeer, List<Message> messages) {
    for (int peer = 0; peer < byPeer.size(); peer++) {
      long values = byPeer.get(peer).stream().mapToLong(piece -> piece.box.points()).sum();
      if (values > 0) {
        messages.add(new Message(peer, byPeer.get(peer), MultiArray.of(Element.FLOAT, values)));
      }
    }
  }

  /** What is left of a rank's realm when each piece that it sends is cut off the nearest side. */
  Box core(Box realm) {
    Box core = realm;
    for (Piece piece : leaving.stream().flatMap(message -> message.pieces.stream()).toList()) {
      Box best = Boxes.NOWHERE;
      long thinnest = Long.MAX_VALUE;
      for (Axis axis : Axis.values()) {
        long below = Math.max(0, (long) piece.box.high(axis) - core.low(axis));
        long above = Math.max(0, (long) core.high(axis) - piece.box.low(axis));
        if (Math.min(below, above) < thinnest) {
          thinnest = Math.min(below, above);
          best =
              below < above
                  ? core.with(axis, (int) (core.low(axis) + below), core.high(axis))
                  : core.with(axis, core.low(axis), (int) (core.high(axis) - above));
        }
      }
      core = best;
    }
    return core;
  }

  /** Sends the edges. The sends of the block before must have ended. */
  void start() {
    arriving.forEach(m -> receives.add(ranks.startReceive(m.buffer.storage(), m.peer, TAG)));
    for (Message message : leaving) {
      backend.pack(parts(message), message.buffer.storage());
      sends.add(ranks.startSend(message.buffer.storage(), message.peer, TAG));
    }
  }

  boolean isDone() {
    receives.removeIf(Request::isDone);
    sends.removeIf(Request::isDone);
    return receives.isEmpty() && sends.isEmpty();
  }

  void awaitReceives() {
    receives.forEach(Request::await);
    receives.clear();
  }

  void awaitSends() {
    sends.forEach(Request::await);
    sends.clear();
  }

  void fillMargin() {
    arriving.forEach(message -> backend.unpack(parts(message), message.buffer.storage()));
  }

  @Override
  public void close() {
    Stream.concat(leaving.stream(), arriving.stream()).forEach(message -> message.buffer.close());
  }

  private List<Backend.Part> parts(Message message) {
    return message.pieces.stream()
        .map(piece -> new Backend.Part(fields.get(piece.field).local(), piece.box))
        .toList();
  }
}
