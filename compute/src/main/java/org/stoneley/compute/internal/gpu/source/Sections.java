package org.stoneley.compute.internal.gpu.source;

/** The text of a grid kernel, by the time at which it runs. */
record Sections(
    StringBuilder start,
    StringBuilder fetch,
    StringBuilder share,
    StringBuilder compute,
    StringBuilder advance) {
  Sections() {
    this(
        new StringBuilder(),
        new StringBuilder(),
        new StringBuilder(),
        new StringBuilder(),
        new StringBuilder());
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

  /**
   * A plane's reads from memory are all issued before its first barrier, so that their latencies
   * overlap each other and the wait.
   */
  String text() {
    String exchange = share.isEmpty() ? "" : "BARRIER;\n" + share + "BARRIER;\n";
    String plane =
        fetch + exchange + "if (inside) {\n" + compute.toString().indent(2) + "}\n" + advance;
    return start + "for (int z = top; z < bottom; z++) {\n" + plane.indent(2) + "}\n";
  }
}
