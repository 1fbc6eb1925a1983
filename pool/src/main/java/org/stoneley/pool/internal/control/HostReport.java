package org.stoneley.pool.internal.control;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.status.Machine;

/**
 * What a host tells the server twice a second.
 *
 * @param run tells this process from another of the same name
 * @param ended why each node that has died since the last report did so, by its id
 */
public record HostReport(
    String name,
    String run,
    Machine machine,
    List<Node> nodes,
    Map<String, String> ended,
    List<Notice> notices,
    boolean leaving) {
  /** A node's process, with the part of a processor that it uses. */
  public record Node(String id, long pid, double cpu) {}

  /**
   * A line for the log.
   *
   * @param application the one whose code printed it, if that is known
   * @param alarm whether it goes to every application too
   */
  public record Notice(String node, @Nullable String application, String text, boolean alarm) {}

  /**
   * The server's answer.
   *
   * @param nodes how many the host should run
   * @param joined those that Ignite sees
   * @param drained those to stop for good
   * @param silent those to replace
   */
  public record Orders(
      int nodes,
      Set<String> joined,
      Set<String> drained,
      Set<String> silent,
      Revocations revoked) {}
}
