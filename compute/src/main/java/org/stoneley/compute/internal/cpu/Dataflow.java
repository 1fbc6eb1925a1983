package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.cpu.code.Loop.Code;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Phase;

/**
 * A grid kernel or a phase as a list of operations, each computed once, in an order that keeps few
 * alive.
 */
final class Dataflow {
  /**
   * A value or a store. Nodes are equal only if identical.
   *
   * <p>Constants and loads are leaves. They are not listed, since repeating one costs no more than
   * fetching it from scratch.
   */
  static final class Node {
    final Code code;
    final List<Node> inputs;

    /** The constant, neighbour or slot to read or write, if any. */
    final @Nullable Expr place;

    private Node(Code code, List<Node> inputs, @Nullable Expr place) {
      this.code = code;
      this.inputs = inputs;
      this.place = place;
    }

    boolean isLeaf() {
      return inputs.isEmpty();
    }
  }

  private record Key(Code code, List<Node> inputs, @Nullable Expr place) {}

  private final IdentityHashMap<Expr, Node> visited = new IdentityHashMap<>();
  private final Map<Key, Node> nodes = new LinkedHashMap<>();
  private final Map<Node, List<Node>> users = new HashMap<>();
  private final Set<Node> order = new LinkedHashSet<>();
  private final List<Node> stores = new ArrayList<>();

  private Dataflow() {}

  /**
   * Lists a kernel's operations. A store comes after every use of the value that it replaces.
   *
   * @param mask if given, points where it is zero keep their values
   */
  static List<Node> of(GridKernel kernel, @Nullable Field mask) {
    Dataflow flow = new Dataflow();
    kernel.assignments().forEach(a -> flow.assign(a.target(), a.value(), mask));
    return flow.scheduled();
  }

  static List<Node> of(Phase phase) {
    Dataflow flow = new Dataflow();
    phase.assignments().forEach(a -> flow.assign(phase.at(a.target()), a.value(), null));
    return flow.scheduled();
  }

  private void assign(Expr target, Expr expr, @Nullable Field mask) {
    Node old = value(target);
    Node value = node(Code.FLUSH, List.of(value(expr)), null);
    if (mask != null) {
      value = node(Code.SELECT, List.of(value(mask), old, value), null);
    }
    stores.add(node(Code.STORE, List.of(value), old.place));
  }

  private List<Node> scheduled() {
    stores.forEach(store -> schedule(store.inputs.getFirst()));
    return List.copyOf(order);
  }

  private Node value(Expr expr) {
    Node known = visited.get(expr);
    if (known == null) {
      List<Node> inputs = expr.operands().stream().map(this::value).toList();
      known =
          switch (expr) {
            case Field field -> node(Code.LOAD, inputs, new Expr.Neighbour(field, 0, 0, 0));
            case Expr.Neighbour _, Expr.Slot _, Expr.Constant _ -> node(Code.LOAD, inputs, expr);
            case Expr.Sum _ -> node(Code.ADD, inputs, null);
            case Expr.Difference _ -> node(Code.SUBTRACT, inputs, null);
            case Expr.Product _ -> node(Code.MULTIPLY, inputs, null);
            case Expr.MultiplyAdd _ -> node(Code.FMA, inputs, null);
          };
      visited.put(expr, known);
    }
    return known;
  }

  private Node node(Code code, List<Node> inputs, @Nullable Expr place) {
    return nodes.computeIfAbsent(
        new Key(code, inputs, place),
        _ -> {
          Node node = new Node(code, inputs, place);
          inputs.forEach(input -> users.computeIfAbsent(input, _ -> new ArrayList<>()).add(node));
          return node;
        });
  }

  private void schedule(Node node) {
    if (node.isLeaf() || order.contains(node)) {
      return;
    }
    // The addend of a fused chain holds the earlier terms.
    (node.code == Code.FMA ? node.inputs.reversed() : node.inputs).forEach(this::schedule);
    order.add(node);
    for (Node user : users.getOrDefault(node, List.of())) {
      if (user.code == Code.FLUSH) {
        order.add(user);
      }
    }
    for (Node store : stores) {
      if (!order.contains(store) && order.contains(store.inputs.getFirst()) && isFree(store)) {
        order.add(store);
      }
    }
  }

  private boolean isFree(Node store) {
    Node old = node(Code.LOAD, List.of(), store.place);
    return order.containsAll(users.getOrDefault(old, List.of()));
  }
}
