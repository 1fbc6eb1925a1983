package org.stoneley.compute.internal.adjoint;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;

/**
 * A grid kernel as a graph of its linear operations. Each node is a value of the wavefield at some
 * offset, or else a sum of other nodes, each times a factor that does not depend on the wavefield.
 */
final class LinearForm {
  /** One input of a node, and what multiplies it. */
  record Edge(Expr factor, Node input) {}

  /** A subexpression that is linear in the wavefield. Nodes are equal only if identical. */
  static final class Node {
    final Expr expr;
    final List<Edge> edges;

    /** The value that it reads, if it has no inputs. */
    final Expr.@Nullable Neighbour leaf;

    /** The bounds of the offsets of all that it reads. */
    final Box offsets;

    private int users;

    private Node(Expr.Neighbour leaf, Expr expr) {
      this.expr = expr;
      this.leaf = leaf;
      edges = List.of();
      offsets = Box.at(leaf.dx(), leaf.dy(), leaf.dz());
    }

    private Node(List<Edge> edges, Expr expr) {
      this.expr = expr;
      this.edges = edges;
      leaf = null;
      offsets = edges.stream().map(edge -> edge.input.offsets).reduce(Box::hull).orElseThrow();
      edges.forEach(edge -> edge.input.users++);
    }
  }

  private static final Box HERE = Box.at(0, 0, 0);
  private static final Expr ONE = Expr.of(1);

  private final GridKernel kernel;
  private final Set<Field> wavefield;
  private final Set<Field> varied;
  private final IdentityHashMap<Expr, Optional<Node>> known = new IdentityHashMap<>();

  /** Each comes after its inputs. */
  private final List<Node> nodes = new ArrayList<>();

  private final Map<Field, Node> results = new LinkedHashMap<>();
  private final Set<Node> stencils = new HashSet<>();

  /**
   * @param varied the coefficients to differentiate by. Each must be a factor by itself
   * @throws IllegalArgumentException if the kernel is not linear in the wavefield
   */
  LinearForm(GridKernel kernel, Set<Field> wavefield, Set<Field> varied) {
    this.kernel = kernel;
    this.wavefield = wavefield;
    this.varied = varied;
    for (GridKernel.Assignment assignment : kernel.assignments()) {
      Node result = linear(assignment.value());
      result.users++;
      results.put(assignment.target(), result);
    }
    for (Node node : nodes) {
      if (node.edges.stream().allMatch(this::isInStencil)) {
        stencils.add(node);
      }
    }
  }

  GridKernel kernel() {
    return kernel;
  }

  List<Node> nodes() {
    return nodes;
  }

  /** The new value of each field that the kernel writes. */
  Map<Field, Node> results() {
    return results;
  }

  /** The coefficient that is an edge's factor, if it is one of those that vary. */
  Optional<Field> variedIn(Edge edge) {
    return edge.factor instanceof Field field && varied.contains(field)
        ? Optional.of(field)
        : Optional.empty();
  }

  /** Whether a node reads neighbours, and no coefficient multiplies a sum of them inside it. */
  boolean isStencil(Node node) {
    return stencils.contains(node) && !node.offsets.equals(HERE);
  }

  /**
   * The derivative of {@code Σ dual(target) × result} by each node, from the results down to the
   * outermost stencils. All of them read only the point itself.
   */
  Map<Node, WeightedSum> adjoints(UnaryOperator<Field> dual) {
    Map<Node, WeightedSum> sums = new LinkedHashMap<>();
    Function<Node, WeightedSum> sumOf = node -> sums.computeIfAbsent(node, _ -> new WeightedSum());
    results.forEach((target, result) -> sumOf.apply(result).add(1, dual.apply(target)));
    for (Node node : nodes.reversed()) {
      WeightedSum sum = sums.get(node);
      if (sum != null && !isStencil(node)) {
        WeightedSum.Term total = sum.asTerm();
        node.edges.forEach(edge -> sumOf.apply(edge.input).add(total.times(edge.factor)));
      }
    }
    return sums;
  }

  /** A difference that is used twice stays a stencil of its own, so it is transposed once. */
  private boolean isInStencil(Edge edge) {
    boolean oneOffset = edge.input.offsets.points() == 1;
    return stencils.contains(edge.input)
        && variedIn(edge).isEmpty()
        && (oneOffset || (edge.input.users == 1 && edge.factor instanceof Expr.Constant));
  }

  private Node linear(Expr expr) {
    return nodeOf(expr).orElseThrow(() -> refusal("has a term with no wavefield in it"));
  }

  /** Nothing if the expression does not depend on the wavefield. */
  private Optional<Node> nodeOf(Expr expr) {
    Optional<Node> node = known.get(expr);
    if (node == null) {
      node = convert(expr);
      node.ifPresent(nodes::add);
      known.put(expr, node);
    }
    return node;
  }

  private Optional<Node> convert(Expr expr) {
    if (expr instanceof Field || expr instanceof Expr.Neighbour) {
      Expr.Neighbour leaf = Substitution.asNeighbour(expr);
      return wavefield.contains(leaf.field())
          ? Optional.of(new Node(leaf, expr))
          : Optional.empty();
    }
    if (expr.operands().stream().allMatch(operand -> nodeOf(operand).isEmpty())) {
      return Optional.empty();
    }
    List<Edge> edges =
        switch (expr) {
          case Expr.Sum(Expr a, Expr b) ->
              List.of(new Edge(ONE, linear(a)), new Edge(ONE, linear(b)));
          case Expr.Difference(Expr a, Expr b) ->
              List.of(new Edge(ONE, linear(a)), new Edge(Expr.of(-1), linear(b)));
          case Expr.Product(Expr a, Expr b) -> List.of(product(a, b));
          case Expr.MultiplyAdd(Expr a, Expr b, Expr c) ->
              List.of(new Edge(ONE, linear(c)), product(a, b));
          default -> throw refusal("takes a maximum of the wavefield");
        };
    return Optional.of(new Node(edges, expr));
  }

  private Edge product(Expr a, Expr b) {
    if (nodeOf(a).isPresent() && nodeOf(b).isPresent()) {
      throw refusal("multiplies the wavefield by itself");
    }
    Edge edge = nodeOf(a).isPresent() ? new Edge(b, linear(a)) : new Edge(a, linear(b));
    if (!(edge.factor instanceof Field)
        && Expr.leaves(List.of(edge.factor)).stream()
            .filter(leaf -> !(leaf instanceof Expr.Constant))
            .anyMatch(leaf -> varied.contains(Substitution.asNeighbour(leaf).field()))) {
      throw refusal("has a varied coefficient that is not a factor by itself");
    }
    return edge;
  }

  private IllegalArgumentException refusal(String cause) {
    return new IllegalArgumentException(
        "Kernel " + kernel.name() + " cannot be transposed: it " + cause);
  }
}
