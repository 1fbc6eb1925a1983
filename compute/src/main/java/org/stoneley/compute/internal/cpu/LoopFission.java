package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.stoneley.compute.internal.cpu.Dataflow.Node;

/**
 * Splits a kernel's operations into loops that HotSpot compiles well. It boxes the vectors of a
 * large method, and its time to compile grows faster than the method does.
 */
final class LoopFission {
  /** The cost of one more loop, in loads. */
  private static final int LOOP_COST = 2;

  private LoopFission() {}

  /**
   * The split with the fewest loads and stores whose parts have about {@code limit} instructions or
   * fewer.
   */
  static List<List<Node>> of(List<Node> order, int limit) {
    Map<Node, Integer> position = new HashMap<>();
    int[] lastUse = new int[order.size()];
    for (Node node : order) {
      int here = position.size();
      position.put(node, here);
      for (Node input : node.inputs) {
        Integer made = position.get(input);
        if (made != null) {
          lastUse[made] = here;
        }
      }
    }
    int[] cost = new int[order.size() + 1];
    int[] start = new int[order.size() + 1];
    for (int end = 1; end <= order.size(); end++) {
      cost[end] = Integer.MAX_VALUE;
      Set<Node> fetched = new HashSet<>();
      int spilled = 0;
      for (int first = end - 1; first >= 0; first--) {
        fetched.remove(order.get(first));
        fetched.addAll(order.get(first).inputs);
        spilled += lastUse[first] >= end ? 1 : 0;
        int traffic = fetched.size() + spilled;
        if (first < end - 1 && traffic + end - first > limit) {
          break;
        }
        if (cost[first] + traffic + LOOP_COST <= cost[end]) {
          cost[end] = cost[first] + traffic + LOOP_COST;
          start[end] = first;
        }
      }
    }
    List<List<Node>> parts = new ArrayList<>();
    for (int end = order.size(); end > 0; end = start[end]) {
      parts.addFirst(order.subList(start[end], end));
    }
    return parts;
  }
}
