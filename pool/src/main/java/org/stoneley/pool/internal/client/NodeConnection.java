package org.stoneley.pool.internal.client;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.stoneley.pool.internal.grid.ClassPath;
import org.stoneley.pool.internal.grid.IgniteMember;
import org.stoneley.pool.internal.grid.NodeReply;
import org.stoneley.pool.internal.grid.NodeRequest;
import org.stoneley.pool.internal.grid.Serialization;
import org.stoneley.pool.internal.identity.Member;

/**
 * The calls that an application makes to one node. Each gives nothing if it was lost on the way.
 */
final class NodeConnection {
  private final IgniteMember igniteMember;
  private final String node;
  private final String application;
  private final Member member;
  private final ClassPath classes;
  private final Set<Long> held = new HashSet<>();

  NodeConnection(
      IgniteMember igniteMember,
      String node,
      String application,
      Member member,
      ClassPath classes) {
    this.igniteMember = igniteMember;
    this.node = node;
    this.application = application;
    this.member = member;
    this.classes = classes;
  }

  /** Makes the node this application's, and sends it the jars that it lacks. */
  Optional<NodeReply> bind() throws InterruptedException {
    while (true) {
      Optional<NodeReply> reply = ask(new NodeRequest.Bind(application, member, classes.hashes()));
      if (!(reply.orElse(null) instanceof NodeReply.Bound(Set<String> missing, Set<Long> parts))) {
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
  Optional<NodeReply> run(long task, SerializedPayload payload) throws InterruptedException {
    for (Part<?> part : payload.parts()) {
      if (!held.contains(part.number())) {
        Optional<NodeReply> reply = send(false, Long.toString(part.number()), part.payload.bytes());
        if (!isDone(reply)) {
          return reply;
        }
        held.add(part.number());
      }
    }
    Optional<NodeReply> reply = ask(new NodeRequest.Run(application, task, payload.bytes()));
    while (reply.orElse(null) instanceof NodeReply.Running) {
      reply = ask(new NodeRequest.Run(application, task, new byte[0]));
    }
    return reply;
  }

  void cancel(long task) throws InterruptedException {
    var _ = ask(new NodeRequest.Cancel(application, task));
  }

  void forget(Set<Long> parts) throws InterruptedException {
    if (held.removeAll(parts)) {
      var _ = ask(new NodeRequest.Forget(application, parts));
    }
  }

  private Optional<NodeReply> send(boolean jar, String name, byte[] bytes)
      throws InterruptedException {
    for (int offset = 0; ; offset += NodeRequest.PIECE) {
      int end = Math.min(bytes.length, offset + NodeRequest.PIECE);
      Optional<NodeReply> reply =
          ask(
              new NodeRequest.Piece(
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

  private static boolean isDone(Optional<NodeReply> reply) {
    return reply.orElse(null) instanceof NodeReply.Done;
  }

  private Optional<NodeReply> ask(NodeRequest request) throws InterruptedException {
    return igniteMember
        .ask(node, Serialization.of(request))
        .map(bytes -> Serialization.read(bytes, NodeReply.class));
  }
}
