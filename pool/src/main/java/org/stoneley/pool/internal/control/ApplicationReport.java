package org.stoneley.pool.internal.control;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.status.Needs;
import org.stoneley.pool.status.TaskTally;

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
    TaskTally tally,
    List<String> errors,
    long heard,
    @Nullable String outcome) {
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
