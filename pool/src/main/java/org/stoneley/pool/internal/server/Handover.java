package org.stoneley.pool.internal.server;

import java.util.List;

/**
 * Keeps an heir from waiting on one long task. The holder's other nodes are then held back as their
 * tasks end, and the heir has the first of them instead.
 */
final class Handover {
  /** The seconds that an heir waits for the node that was chosen for it. */
  private static final double PATIENCE = 2;

  /** A swap of nodes less alike than this would only be undone by the balancer. */
  private static final double ALIKE = 1.5;

  private Handover() {}

  /** Call it once heirs are chosen, and before free nodes go to them. */
  static void hasten(List<NodeEntry> nodes, double now) {
    for (NodeEntry node : nodes) {
      node.withheld = false;
      node.owedSince = node.isOwed() ? Math.min(node.owedSince, now) : Double.POSITIVE_INFINITY;
    }
    for (NodeEntry late : nodes) {
      ApplicationEntry holder = late.holder;
      ApplicationEntry heir = late.heir;
      if (holder == null || heir == null || now - late.owedSince < PATIENCE) {
        continue;
      }
      List<NodeEntry> others =
          nodes.stream()
              .filter(node -> holder.equals(node.heir) && !node.isOwed() && heir.canUse(node))
              .filter(node -> holder.canUse(late) && (!heir.served || areAlike(node, late)))
              .toList();
      others.stream()
          .filter(node -> node.holder == null)
          .findFirst()
          .ifPresentOrElse(
              free -> {
                free.heir = heir;
                late.heir = holder;
              },
              () -> others.forEach(node -> node.withheld = true));
    }
  }

  private static boolean areAlike(NodeEntry a, NodeEntry b) {
    return Math.abs(Math.log(a.machine.speed() / b.machine.speed())) < Math.log(ALIKE);
  }
}
