package org.stoneley.pool.internal.server;

import java.math.BigDecimal;
import java.util.List;
import java.util.StringJoiner;
import org.stoneley.pool.status.Needs;
import org.stoneley.pool.status.PoolStatus;

/** Words the reason why a pool's application that wants a node has none. */
final class Waiting {
  private Waiting() {}

  /**
   * A clause that can follow "because". It names no other application, since embed links show it.
   */
  static String reason(ApplicationEntry application, Hosts hosts) {
    Needs needs = application.needs();
    if (needs.mostNodes() == 0) {
      return "its limit of nodes is 0";
    }
    List<PoolStatus.Host> online = hosts.status().stream().filter(PoolStatus.Host::online).toList();
    if (online.isEmpty()) {
      return "no host is online";
    }
    List<PoolStatus.Host> fit =
        online.stream()
            .filter(host ->
                needs.metBy(
                    host.machine().speed(),
                    host.machine().nodeMemory(),
                    !host.machine().gpus().isEmpty()))
            .toList();
    if (fit.isEmpty()) {
      return "no node has " + describe(needs);
    }
    if (fit.stream().allMatch(host -> host.gives() == 0)) {
      return "the policies of the hosts that it could use give no processor just now";
    }
    List<NodeEntry> nodes =
        hosts.nodes().stream().filter(node -> node.isUsable() && node.meets(needs)).toList();
    if (nodes.isEmpty()) {
      return "the nodes that it could use have not started";
    }
    if (nodes.stream().noneMatch(application::canUse)) {
      return "it cannot reach the nodes, or they cannot take its classes";
    }
    return nodes.stream().filter(application::canUse).anyMatch(node -> node.holder == null)
        ? "the server has yet to hand it a free one"
        : "other applications have the nodes";
  }

  private static String describe(Needs needs) {
    StringJoiner wanted = new StringJoiner(" and ");
    if (needs.memory() > 0) {
      wanted.add(
          BigDecimal.valueOf(needs.memory(), 9).stripTrailingZeros().toPlainString()
              + " GB of memory");
    }
    if (needs.speed() > 0) {
      wanted.add(needs.speed() + " GFlop/s");
    }
    if (needs.gpu()) {
      wanted.add("a GPU");
    }
    return wanted.toString();
  }
}
