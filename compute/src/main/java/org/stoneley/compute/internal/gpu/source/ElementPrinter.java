package org.stoneley.compute.internal.gpu.source;

import static org.stoneley.compute.internal.gpu.source.Sections.line;
import static org.stoneley.compute.internal.gpu.source.Sections.term;

import java.util.ArrayList;
import java.util.List;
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
 * Prints an element kernel with a block for each element, a thread for each node and a launch for
 * each colour (Komatitsch, Michéa and Erlebacher 2009). Threads stride where nodes outnumber them.
 */
final class ElementPrinter {
  private final ElementKernel kernel;
  private final Slots scratch;
  private final Slots tables;
  private final int threads;
  private final Parameters parameters =
      new Parameters().add("first", 0).add("end", 0).add("blocks", 0);

  ElementPrinter(ElementKernel kernel) {
    this.kernel = kernel;
    scratch = Slots.of(kernel, ElementArray.Scratch.class);
    tables = Slots.of(kernel, ElementArray.Table.class);
    int nodes = kernel.phases().stream().mapToInt(Phase::nodes).max().orElse(1);
    int turns = Math.ceilDiv(nodes, Tiling.MAX_THREADS);
    threads = Math.ceilDiv(nodes, turns * Tiling.WARP) * Tiling.WARP;
  }

  List<Source> print() {
    kernel.scatters().forEach(link -> parameters.output(link.field()));
    for (Phase phase : kernel.phases()) {
      for (Phase.Assignment assignment : phase.assignments()) {
        if (assignment.target() instanceof ElementArray.Stored(Field field)) {
          parameters.output(field);
        }
      }
    }
    if (tables.size() > 0) {
      parameters.add("tables", Slots.tables(kernel));
    }
    List<String> steps = new ArrayList<>(List.of(links(kernel.gathers(), true)));
    kernel.phases().forEach(phase -> steps.add(phase(phase)));
    steps.add(links(kernel.scatters(), false));
    boolean shared = scratch.size() <= Tiling.SHARED_FLOATS;
    String body;
    if (shared) {
      body =
          "SHARED float s["
              + Math.max(1, scratch.size())
              + "];\nconst i64 e = first + BLOCK;\n"
              + String.join("BARRIER;\n", steps);
    } else {
      parameters.workspace("spilled", Tiling.SPILLING_BLOCKS * scratch.size());
      body =
          "GLOBAL float *s = spilled + BLOCK * "
              + scratch.size()
              + ";\n"
              + "for (i64 e = first + BLOCK; e < end; e += blocks) {\n"
              + (String.join("GLOBAL_BARRIER;\n", steps) + "GLOBAL_BARRIER;\n").indent(2)
              + "}\n";
    }
    Source any = parameters.source(body, 0, threads);
    List<Source> launches = new ArrayList<>();
    for (int c = 1; c < kernel.colours().size(); c++) {
      int first = kernel.colours().get(c - 1);
      int end = kernel.colours().get(c);
      int blocks = shared ? end - first : Math.min(end - first, Tiling.SPILLING_BLOCKS);
      List<Object> arguments =
          Stream.concat(Stream.of(first, end, blocks), any.arguments().stream().skip(3)).toList();
      launches.add(new Source(any.text(), arguments, blocks, threads, false));
    }
    return launches;
  }

  /** Links of one numbering share a pass, which reads each node's point once. */
  private String links(List<Link> links, boolean gathers) {
    StringBuilder passes = new StringBuilder();
    for (Numbering numbering : links.stream().map(Link::numbering).distinct().toList()) {
      StringBuilder text = new StringBuilder();
      line(
          text,
          "const int p = ",
          parameters.nameOf(numbering.points()),
          "[e * ",
          numbering.nodes(),
          " + n];");
      for (Link link : links) {
        if (link.numbering().equals(numbering)) {
          String slot = "s[n" + term(scratch.start(link.scratch()), "") + "]";
          String point = parameters.nameOf(link.field()) + "[p]";
          if (gathers) {
            line(text, slot, " = p < 0 ? 0.0f : ", point, ";");
          } else {
            line(text, "if (p >= 0) ", point, " = ", Parameters.flush(point + " + " + slot), ";");
          }
        }
      }
      passes.append(overNodes(numbering.nodes(), text));
    }
    return passes.toString();
  }

  /** All the values come before any store, which keeps the assignments simultaneous. */
  private String phase(Phase phase) {
    StringBuilder text = new StringBuilder();
    line(
        text,
        "const int i = n % ",
        phase.ni(),
        ", j = n / ",
        phase.ni(),
        " % ",
        phase.nj(),
        ", k = n / ",
        phase.ni() * phase.nj(),
        ";");
    Values values = new Values(parameters, text, leaf -> place((Expr.Slot) leaf, phase));
    List<String> names = phase.assignments().stream().map(a -> values.of(a.value())).toList();
    for (int a = 0; a < names.size(); a++) {
      String target = place(phase.at(phase.assignments().get(a).target()), phase);
      line(text, target, " = ", Parameters.flush(names.get(a)), ";");
    }
    return overNodes(phase.nodes(), text);
  }

  private String overNodes(int nodes, StringBuilder text) {
    String head =
        nodes <= threads
            ? "if (THREAD < " + nodes + ") {\n  const int n = THREAD;\n"
            : "for (int n = THREAD; n < " + nodes + "; n += " + threads + ") {\n";
    return head + text.toString().indent(2) + "}\n";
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
      case ElementArray.Stored(Field field) ->
          parameters.nameOf(field)
              + "[e * "
              + Strides.of(field.shape()).y()
              + term(slot.first(), "")
              + index
              + "]";
    };
  }
}
