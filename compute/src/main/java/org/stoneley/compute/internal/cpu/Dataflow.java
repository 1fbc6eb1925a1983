package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.cpu.code.Loop.Code;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Phase;

/**
 * The dataflow graph of grid kernels or of an element kernel's phase, from which CPU code is
 * generated. It lists each operation once, in an order that keeps few values alive.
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

  /** What the kernels so far have assigned to each place. */
  private final Map<Expr, Node> latest = new LinkedHashMap<>();

  /** The nodes that a store needs. A later kernel may replace a result without using it. */
  private final Set<Node> live = new HashSet<>();

  /** How far along z the point at hand lies from the first. */
  private int plane;

  private Dataflow() {}

  /**
   * Lists the operations of kernels that run in turn at each point. A store comes after every use
   * of the value that it replaces.
   *
   * @param mask if given, points where it is zero keep their values
   * @param planes how many points along z to do at once, which then share their loads
   */
  static List<Node> of(List<GridKernel> kernels, @Nullable Field mask, int planes) {
    Dataflow flow = new Dataflow();
    for (; flow.plane < planes; flow.plane++) {
      kernels.forEach(flow::assign);
    }
    return flow.scheduled(mask);
  }

  static List<Node> of(Phase phase) {
    Dataflow flow = new Dataflow();
    Map<Expr, Node> results = new LinkedHashMap<>();
    phase.assignments().forEach(a -> results.put(phase.at(a.target()), flow.flushed(a.value())));
    flow.latest.putAll(results);
    return flow.scheduled(null);
  }

  private void assign(GridKernel kernel) {
    Map<Expr, Node> results = new LinkedHashMap<>();
    kernel.assignments().forEach(a -> results.put(place(a.target(), 0, 0, 0), flushed(a.value())));
    latest.putAll(results);
    visited.clear();
  }

  private Expr place(Field field, int dx, int dy, int dz) {
    return new Expr.Neighbour(
        field, dx, dy, field.shape().varies().contains(Axis.Z) ? dz + plane : dz);
  }

  private Node flushed(Expr expr) {
    return node(Code.FLUSH, List.of(value(expr)), null);
  }

  private List<Node> scheduled(@Nullable Field mask) {
    latest.forEach((place, result) -> {
      Node old = node(Code.LOAD, List.of(), place);
      Node value =
          mask == null ? result : node(Code.SELECT, List.of(value(mask), old, result), null);
      stores.add(node(Code.STORE, List.of(value), place));
    });
    stores.forEach(this::markLive);
    stores.forEach(store -> schedule(store.inputs.getFirst()));
    return List.copyOf(order);
  }

  private void markLive(Node node) {
    if (live.add(node)) {
      node.inputs.forEach(this::markLive);
    }
  }

  private Node read(Expr place) {
    Node result = latest.get(place);
    return result == null ? node(Code.LOAD, List.of(), place) : result;
  }

  private Node value(Expr expr) {
    Node known = visited.get(expr);
    if (known == null) {
      List<Node> inputs = expr.operands().stream().map(this::value).toList();
      known =
          switch (expr) {
            case Field field -> read(place(field, 0, 0, 0));
            case Expr.Neighbour(Field field, int dx, int dy, int dz) ->
                read(place(field, dx, dy, dz));
            case Expr.Slot _, Expr.Constant _ -> read(expr);
            case Expr.Sum _ -> node(Code.ADD, inputs, null);
            case Expr.Difference _ -> node(Code.SUBTRACT, inputs, null);
            case Expr.Product _ -> node(Code.MULTIPLY, inputs, null);
            case Expr.Maximum _ -> node(Code.MAXIMUM, inputs, null);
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
      if (user.code == Code.FLUSH && live.contains(user)) {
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
    return users.getOrDefault(old, List.of()).stream()
        .allMatch(user -> order.contains(user) || !live.contains(user));
  }
}
