package org.stoneley.pool.status;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.Refusal;

/**
 * What an application asks of a pool: its priority, which is its weight in the sharing of nodes,
 * the most nodes to hold, and what each node must have.
 *
 * @param memory the least, in bytes
 * @param speed the least, in GFlop/s
 *     <pre>{@code
 * int weight = status.applications().getFirst().needs().priority();
 * }</pre>
 */
public record Needs(int priority, int mostNodes, long memory, double speed, boolean gpu) {
  public static final int UNLIMITED = 100_000;
  public static final Needs NONE = new Needs(1, UNLIMITED, 0, 0, false);

  public Needs {
    Refusal.unlessBetween("The priority", priority, 1, 100);
    Refusal.unlessBetween("The most nodes", mostNodes, 0, UNLIMITED);
    if (memory < 0 || !(speed >= 0 && Double.isFinite(speed))) {
      throw new Refusal("A limit on a node's memory or speed must be a number, 0 or more.");
    }
  }

  public boolean metBy(double nodeSpeed, long nodeMemory, boolean nodeGpu) {
    return nodeSpeed >= speed && nodeMemory >= memory && (nodeGpu || !gpu);
  }

  /** With those of the two that are given in place of its own. */
  public Needs with(@Nullable Integer newPriority, @Nullable Integer newMost) {
    return new Needs(
        Objects.requireNonNullElse(newPriority, priority),
        Objects.requireNonNullElse(newMost, mostNodes),
        memory,
        speed,
        gpu);
  }
}
