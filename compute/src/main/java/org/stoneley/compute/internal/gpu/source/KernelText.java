package org.stoneley.compute.internal.gpu.source;

/**
 * The C source of a GPU grid kernel as it is being generated. Its sections go by when they run:
 * once at the start, and then for each plane the loads, the arithmetic and the advance.
 */
record KernelText(
    StringBuilder start, StringBuilder fetch, StringBuilder compute, StringBuilder advance) {
  KernelText() {
    this(new StringBuilder(), new StringBuilder(), new StringBuilder(), new StringBuilder());
  }

  /** Appends one line. */
  static void line(StringBuilder section, Object... pieces) {
    for (Object piece : pieces) {
      section.append(piece);
    }
    section.append('\n');
  }

  /** A term to follow an expression: nothing, or a signed multiple of a unit that may be empty. */
  static String term(int count, String unit) {
    return count == 0
        ? ""
        : (count < 0 ? " - " : " + ") + Math.abs(count) + (unit.isEmpty() ? "" : " * " + unit);
  }

  /** A plane's loads are all issued first, so that their latencies overlap. */
  String text() {
    String plane = fetch.toString() + compute + advance;
    return start
        + "#pragma unroll 1\nfor (int z = top; z < bottom; z++) {\n"
        + plane.indent(2)
        + "}\n";
  }
}
