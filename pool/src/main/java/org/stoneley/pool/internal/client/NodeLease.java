package org.stoneley.pool.internal.client;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An application's hold on one pool node: the task that runs there, and whether the node is still
 * granted or is lost. The lock of the {@link Backlog} guards all of this.
 */
final class NodeLease {
  final String node;

  /** The shared data that the node should drop. */
  final Set<Long> stale = new HashSet<>();

  /** Wakes its lane from a call or a pause. */
  Runnable interrupt = () -> {};

  @Nullable PoolJob<?> job;
  long jobStart;

  /** Whether its task is already counted as ended. */
  boolean counted;

  /** How many pinned parts live here. */
  int homes;

  /** Whether it may start tasks. The lane also reads it without the lock, as it does the next. */
  volatile boolean granted = true;

  /** Why the node is gone. */
  volatile @Nullable String lost;

  NodeLease(String node) {
    this.node = node;
  }
}
