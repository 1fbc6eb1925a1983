package org.stoneley.pool.internal.control;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.internal.policy.Needs;

/**
 * What an application tells the server four times a second.
 *
 * @param demand the nodes that it could keep busy
 * @param releasing whether it gives up the nodes beyond its demand even if nobody wants them
 * @param holding the nodes that it has not let go of
 * @param busy those that run a task
 * @param shunned those that it cannot reach, or that cannot take its classes
 * @param errors its tasks' failures since the last report
 * @param heard the number of the last alarm that it has had
 * @param outcome how it has ended, if it has: done, failed or interrupted
 */
public record ApplicationReport(
    String id,
    String name,
    Needs needs,
    int demand,
    boolean releasing,
    Set<String> holding,
    Set<String> busy,
    Set<String> shunned,
    Tally tally,
    List<String> errors,
    long heard,
    @Nullable String outcome) {
  /**
   * Counts of tasks, and the seconds that nodes have spent in them.
   *
   * @param total all that have been submitted or announced, cancelled ones included
   * @param growing whether the total has risen since a task first ended, and so may rise again
   * @param queued those that have not begun, whether submitted or only announced
   * @param meanSeconds how long the latest tasks held their nodes, or 0 before any has ended
   * @param runningSeconds the age of the running tasks in sum, each counted up to that mean
   */
  public record Tally(
      long total,
      boolean growing,
      long queued,
      int running,
      long done,
      long failed,
      long retried,
      double busySeconds,
      double meanSeconds,
      double runningSeconds) {}

  /**
   * The server's answer.
   *
   * @param nodes those on which it may start tasks
   * @param lost those of its nodes that have died, with the cause
   * @param waiting why it has no node, if it wants one
   */
  public record Grant(
      Set<String> nodes,
      Map<String, String> lost,
      List<String> alarms,
      long heard,
      @Nullable String waiting,
      boolean stopped,
      Revocations revoked) {
    public static final Grant STOPPED =
        new Grant(Set.of(), Map.of(), List.of(), 0, null, true, Revocations.NONE);
  }
}
