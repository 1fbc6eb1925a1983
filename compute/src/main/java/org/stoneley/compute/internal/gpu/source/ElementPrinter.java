package org.stoneley.compute.internal.gpu.source;

import static org.stoneley.compute.internal.gpu.source.KernelText.line;
import static org.stoneley.compute.internal.gpu.source.KernelText.term;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.compute.internal.analysis.Slots;
import org.stoneley.compute.internal.kernel.ElementArray;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.compute.internal.kernel.Phase;

/**
 * Prints an element kernel with a block for each element and a thread for each node (Komatitsch,
 * Michéa and Erlebacher 2009). Threads stride where nodes outnumber them.
 *
 * <p>Elements that share points cannot add to them at once. Where memory allows, all elements run
 * in one launch and an {@linkplain AssemblyPrinter assembly} adds their results. Otherwise each
 * colour has a launch.
 */
final class ElementPrinter {
  private final ElementKernel kernel;
  private final Slots scratch;
  private final Slots tables;
  private final int threads;
  private final boolean shared;
  private final boolean assembles;
  private final Parameters parameters =
      new Parameters().add("first", 0).add("end", 0).add("blocks", 0);
  private final StringBuilder body = new StringBuilder();

  /** The arrays that have been set since the last barrier. */
  private final Set<ElementArray> unpublished = new HashSet<>();

  /** The arrays of which other nodes' slots have been read since the last barrier. */
  private final Set<ElementArray> inUse = new HashSet<>();

  ElementPrinter(ElementKernel kernel, GpuLimits limits) {
    this.kernel = kernel;
    scratch = Slots.of(kernel, ElementArray.Scratch.class);
    tables = Slots.of(kernel, ElementArray.Table.class);
    int nodes = kernel.phases().stream().mapToInt(Phase::nodes).max().orElse(1);
    int turns = Math.ceilDiv(nodes, GpuLimits.MAX_THREADS);
    threads = Math.ceilDiv(nodes, turns * GpuLimits.WARP) * GpuLimits.WARP;
    shared = scratch.size() <= limits.sharedFloats();
    List<Link> scatters = kernel.scatters();
    // The assembly's tables are about as large as the results.
    assembles =
        kernel.colours().size() > 2
            && scatters.stream().map(Link::numbering).distinct().count() == 1
            && scatters.stream().map(Link::field).distinct().count() == scatters.size()
            && 2L * Float.BYTES * results() <= limits.spareBytes();
  }

  List<KernelSource> print() {
    if (!assembles) {
      kernel.scatters().stream().map(Link::field).distinct().forEach(parameters::output);
    }
    kernel.phases().stream()
        .flatMap(phase -> phase.assignments().stream())
        .map(Phase.Assignment::target)
        .distinct()
        .forEach(target -> {
          if (target instanceof ElementArray.Stored(Field field)) {
            parameters.output(field);
          }
        });
    if (tables.size() > 0) {
      parameters.add("tables", Slots.tables(kernel));
    }
    byNumbering(kernel.gathers(), this::gather);
    kernel.phases().forEach(this::phase);
    if (!assembles) {
      byNumbering(kernel.scatters(), this::scatter);
      return launches(kernel.colours(), "turn");
    }
    KernelSource.Workspace results = new KernelSource.Workspace(results());
    parameters.add("results", results).add("order", inMeshOrder());
    setAside(kernel.scatters());
    List<Integer> all = List.of(kernel.colours().getFirst(), kernel.colours().getLast());
    return List.of(
        launches(all, "order[turn - first]").getFirst(), AssemblyPrinter.print(kernel, results));
  }

  /** The C for a point of a link's field. */
  static String point(Link link, String number, Parameters parameters) {
    return "%s[%s + %s]"
        .formatted(
            parameters.nameOf(link.field()), Strides.of(link.field().shape()).origin(), number);
  }

  private long results() {
    return (long) kernel.elements()
        * kernel.scatters().stream().mapToInt(link -> link.numbering().nodes()).sum();
  }

  /**
   * The elements by their middle node's point, so that neighbours find their points in the cache.
   */
  private int[] inMeshOrder() {
    Numbering mesh = kernel.scatters().getFirst().numbering();
    return IntStream.range(kernel.colours().getFirst(), kernel.colours().getLast())
        .mapToLong(
            e -> (long) mesh.points()[e * mesh.nodes() + mesh.nodes() / 2] << Integer.SIZE | e)
        .sorted()
        .mapToInt(key -> (int) key)
        .toArray();
  }

  /** A launch for each run of elements. The element of each turn is given as C. */
  private List<KernelSource> launches(List<Integer> bounds, String element) {
    String work = "const i64 e = " + element + ";\n" + body;
    String text;
    if (shared) {
      text =
          "SHARED float s["
              + Math.max(1, scratch.size())
              + "];\nconst int turn = first + BLOCK;\n"
              + work;
    } else {
      parameters.add(
          "spilled", new KernelSource.Workspace((long) GpuLimits.SPILLING_BLOCKS * scratch.size()));
      text =
          "GLOBAL float *s = spilled + BLOCK * "
              + scratch.size()
              + ";\nfor (int turn = first + BLOCK; turn < end; turn += blocks) {\n"
              + (work + "GLOBAL_BARRIER;\n").indent(2)
              + "}\n";
    }
    KernelSource any = parameters.source(text, 0, threads);
    List<KernelSource> launches = new ArrayList<>();
    for (int c = 1; c < bounds.size(); c++) {
      int first = bounds.get(c - 1);
      int end = bounds.get(c);
      int blocks = shared ? end - first : Math.min(end - first, GpuLimits.SPILLING_BLOCKS);
      List<Object> arguments =
          Stream.concat(Stream.of(first, end, blocks), any.arguments().stream().skip(3)).toList();
      launches.add(new KernelSource(any.text(), arguments, blocks, threads, false));
    }
    return launches;
  }

  /** Links of one numbering share a pass, which reads each node's point once. */
  private void byNumbering(List<Link> links, Function<Link, String> statement) {
    for (Numbering numbering : links.stream().map(Link::numbering).distinct().toList()) {
      StringBuilder text = new StringBuilder();
      line(
          text,
          "const int p = ",
          parameters.nameOf(numbering.points()),
          "[e * ",
          numbering.nodes(),
          " + n];");
      links.stream()
          .filter(link -> link.numbering().equals(numbering))
          .forEach(link -> line(text, statement.apply(link)));
      overNodes(numbering.nodes(), text);
    }
  }

  private String gather(Link link) {
    unpublished.add(link.scratch());
    return slot(link) + " = p < 0 ? 0.0f : " + point(link, "p", parameters) + ";";
  }

  private String scatter(Link link) {
    String point = point(link, "p", parameters);
    return "if (p >= 0) " + point + " = " + Parameters.flush(point + " + " + slot(link)) + ";";
  }

  private void setAside(List<Link> links) {
    int nodes = links.getFirst().numbering().nodes();
    StringBuilder text = new StringBuilder();
    for (int l = 0; l < links.size(); l++) {
      line(
          text,
          "results[((e - first) * ",
          nodes,
          " + n) * ",
          links.size(),
          " + ",
          l,
          "] = ",
          slot(links.get(l)),
          ";");
    }
    overNodes(nodes, text);
  }

  private String slot(Link link) {
    return "s[n" + term(scratch.start(link.scratch()), "") + "]";
  }

  /** All the values come before any store, which keeps the assignments simultaneous. */
  private void phase(Phase phase) {
    awaitOtherNodes(phase);
    StringBuilder text = new StringBuilder();
    line(
        text,
        "const int i = n %% %1$s, j = n / %1$s %% %2$s, k = n / %3$s;"
            .formatted(phase.ni(), phase.nj(), phase.ni() * phase.nj()));
    ExpressionPrinter values =
        new ExpressionPrinter(parameters, text, leaf -> place((Expr.Slot) leaf, phase));
    List<String> names = phase.assignments().stream().map(a -> values.of(a.value())).toList();
    for (int a = 0; a < names.size(); a++) {
      String target = place(phase.at(phase.assignments().get(a).target()), phase);
      line(text, target, " = ", Parameters.flush(names.get(a)), ";");
    }
    overNodes(phase.nodes(), text);
  }

  /**
   * Slot n of every array belongs to one thread in all phases. So a barrier is needed only between
   * the setting of an array and a read of another node's slot, in either order.
   */
  private void awaitOtherNodes(Phase phase) {
    Set<ElementArray> remote = new HashSet<>();
    List<ElementArray> targets =
        phase.assignments().stream().map(Phase.Assignment::target).toList();
    for (Expr leaf :
        Expr.leaves(phase.assignments().stream().map(Phase.Assignment::value).toList())) {
      if (leaf instanceof Expr.Slot slot && !slot.equals(phase.at(slot.array()))) {
        remote.add(slot.array());
      }
    }
    if (!Collections.disjoint(remote, unpublished) || !Collections.disjoint(targets, inUse)) {
      body.append(shared ? "BARRIER;\n" : "GLOBAL_BARRIER;\n");
      unpublished.clear();
      inUse.clear();
    }
    unpublished.addAll(targets);
    inUse.addAll(remote);
  }

  private void overNodes(int nodes, StringBuilder text) {
    String head =
        nodes <= threads
            ? "if (THREAD < " + nodes + ") {\n  const int n = THREAD;\n"
            : "for (int n = THREAD; n < " + nodes + "; n += " + threads + ") {\n";
    body.append(head).append(text.toString().indent(2)).append("}\n");
  }

  private String place(Expr.Slot slot, Phase phase) {
    String index =
        slot.equals(phase.at(slot.array()))
            ? " + n"
            : term(slot.di(), "i") + term(slot.dj(), "j") + term(slot.dk(), "k");
    return switch (slot.array()) {
      case ElementArray.Scratch array -> "s[" + (scratch.start(array) + slot.first()) + index + "]";
      case ElementArray.Table table ->
          "tables[" + (tables.start(table) + slot.first()) + index + "]";
      case ElementArray.Stored(Field field) -> {
        Strides strides = Strides.of(field.shape());
        yield "%s[e * %s + %s%s]"
            .formatted(
                parameters.nameOf(field), strides.y(), strides.offset(slot.first(), 0, 0), index);
      }
    };
  }
}
