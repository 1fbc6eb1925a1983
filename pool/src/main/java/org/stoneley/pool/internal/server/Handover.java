package org.stoneley.pool.internal.server;

import java.util.List;

/**
 * Gives a waiting application another node, when the one chosen for it is stuck in a long task. The
 * holder's other nodes are held back as their tasks end, and the first to be free moves instead. A
 * node's successor is the application that is to have it next.
 */
final class Handover {
  /** The seconds that a successor waits for the node that was chosen for it. */
  private static final double PATIENCE = 2;

  /** A swap of nodes less alike than this would only be undone by the balancer. */
  private static final double ALIKE = 1.5;

  private Handover() {}

  /** Call it once successors are chosen, and before free nodes go to them. */
  static void hasten(List<NodeEntry> nodes, double now) {
    for (NodeEntry node : nodes) {
      node.withheld = false;
      node.owedSince = node.isOwed() ? Math.min(node.owedSince, now) : Double.POSITIVE_INFINITY;
    }
    for (NodeEntry late : nodes) {
      ApplicationEntry holder = late.holder;
      ApplicationEntry successor = late.successor;
      if (holder == null || successor == null || now - late.owedSince < PATIENCE) {
        continue;
      }
      List<NodeEntry> others =
          nodes.stream()
              .filter(
                  node -> holder.equals(node.successor) && !node.isOwed() && successor.canUse(node))
              .filter(node -> holder.canUse(late) && (!successor.served || areAlike(node, late)))
              .toList();
      others.stream()
          .filter(node -> node.holder == null)
          .findFirst()
          .ifPresentOrElse(
              free -> {
                free.successor = successor;
                late.successor = holder;
              },
              () -> others.forEach(node -> node.withheld = true));
    }
  }

  private static boolean areAlike(NodeEntry a, NodeEntry b) {
    return Math.abs(Math.log(a.machine.speed() / b.machine.speed())) < Math.log(ALIKE);
  }
}
