package org.stoneley.pool.internal.client;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.stoneley.pool.internal.grid.Bytes;
import org.stoneley.pool.internal.grid.ClassPath;
import org.stoneley.pool.internal.grid.Grid;
import org.stoneley.pool.internal.grid.Reply;
import org.stoneley.pool.internal.grid.Request;
import org.stoneley.pool.internal.identity.Member;

/**
 * The calls that an application makes to one node. Each gives nothing if it was lost on the way.
 */
final class Line {
  private final Grid grid;
  private final String node;
  private final String application;
  private final Member member;
  private final ClassPath classes;
  private final Set<Long> held = new HashSet<>();

  Line(Grid grid, String node, String application, Member member, ClassPath classes) {
    this.grid = grid;
    this.node = node;
    this.application = application;
    this.member = member;
    this.classes = classes;
  }

  /** Makes the node this application's, and sends it the jars that it lacks. */
  Optional<Reply> bind() throws InterruptedException {
    while (true) {
      Optional<Reply> reply = ask(new Request.Bind(application, member, classes.hashes()));
      if (!(reply.orElse(null) instanceof Reply.Bound(Set<String> missing, Set<Long> parts))) {
        return reply;
      }
      if (missing.isEmpty()) {
        held.clear();
        held.addAll(parts);
        return reply;
      }
      for (String hash : missing) {
        reply = send(true, hash, classes.jar(hash));
        if (!isDone(reply)) {
          return reply;
        }
      }
    }
  }

  /** The numbers of the shared data on the node. */
  Set<Long> held() {
    return Set.copyOf(held);
  }

  /** Sends the shared data that the node lacks, and runs a task or rejoins it. */
  Optional<Reply> run(long task, Parcel parcel) throws InterruptedException {
    for (Part<?> part : parcel.parts()) {
      if (!held.contains(part.number())) {
        Optional<Reply> reply = send(false, Long.toString(part.number()), part.parcel.bytes());
        if (!isDone(reply)) {
          return reply;
        }
        held.add(part.number());
      }
    }
    Optional<Reply> reply = ask(new Request.Run(application, task, parcel.bytes()));
    while (reply.orElse(null) instanceof Reply.Running) {
      reply = ask(new Request.Run(application, task, new byte[0]));
    }
    return reply;
  }

  void cancel(long task) throws InterruptedException {
    var _ = ask(new Request.Cancel(application, task));
  }

  void forget(Set<Long> parts) throws InterruptedException {
    if (held.removeAll(parts)) {
      var _ = ask(new Request.Forget(application, parts));
    }
  }

  private Optional<Reply> send(boolean jar, String name, byte[] bytes) throws InterruptedException {
    for (int offset = 0; ; offset += Request.PIECE) {
      int end = Math.min(bytes.length, offset + Request.PIECE);
      Optional<Reply> reply =
          ask(
              new Request.Piece(
                  application,
                  jar,
                  name,
                  offset,
                  bytes.length,
                  Arrays.copyOfRange(bytes, offset, end)));
      if (end == bytes.length || !isDone(reply)) {
        return reply;
      }
    }
  }

  private static boolean isDone(Optional<Reply> reply) {
    return reply.orElse(null) instanceof Reply.Done;
  }

  private Optional<Reply> ask(Request request) throws InterruptedException {
    return grid.ask(node, Bytes.of(request)).map(bytes -> Bytes.read(bytes, Reply.class));
  }
}
