package org.stoneley.pool.internal.server;

import org.jspecify.annotations.Nullable;
import org.stoneley.pool.status.Machine;
import org.stoneley.pool.status.Needs;
import org.stoneley.pool.status.PoolStatus;

/**
 * A node as the server sees it. It passes from its holder to its successor only once the holder has
 * let go, which that does between tasks.
 */
final class NodeEntry {
  final String id;
  final String host;
  final Machine machine;
  final double firstSeen;
  long pid;
  double cpu;
  boolean joined;
  boolean busy;
  boolean draining;

  /** Ignite has dropped it, or it never came. Its host is told to end it. */
  boolean silent;

  /** Its holder may start no task on it, though it is the successor too. */
  boolean withheld;

  double owedSince = Double.POSITIVE_INFINITY;
  @Nullable ApplicationEntry holder;
  @Nullable ApplicationEntry successor;

  NodeEntry(String id, String host, Machine machine, double now) {
    this.id = id;
    this.host = host;
    this.machine = machine;
    firstSeen = now;
  }

  boolean isUsable() {
    return joined && !silent && !draining;
  }

  boolean isOwed() {
    return holder != null && successor != null && !holder.equals(successor);
  }

  boolean isStarting() {
    return !joined && !silent;
  }

  boolean meets(Needs needs) {
    return needs.metBy(machine.speed(), machine.nodeMemory(), !machine.gpus().isEmpty());
  }

  @Nullable String holderId() {
    return holder == null ? null : holder.id;
  }

  void letGo() {
    holder = null;
    busy = false;
  }

  PoolStatus.Node status() {
    String state =
        silent ? "silent" : !joined ? "starting" : draining ? "draining" : busy ? "busy" : "idle";
    return new PoolStatus.Node(id, host, pid, state, holderId(), machine.speed(), cpu);
  }
}
