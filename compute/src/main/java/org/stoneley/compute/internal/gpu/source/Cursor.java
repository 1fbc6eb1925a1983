package org.stoneley.compute.internal.gpu.source;

/** A thread's offset in all the fields that have the same strides, as C variables. */
record Cursor(String name) {
  /** Declares a cursor at the top of the thread's column, and moves it down with each plane. */
  static Cursor declare(String name, Strides strides, Parameters parameters, Sections sections) {
    parameters.add(name + "o", strides.origin());
    String offset = name + "o" + (strides.x() == 0 ? "" : " + x");
    if (strides.y() != 0) {
      parameters.add(name + "y", strides.y());
      offset += " + y * " + name + "y";
    }
    if (strides.z() != 0) {
      parameters.add(name + "z", strides.z());
      offset += " + top * " + name + "z";
      Sections.line(sections.advance(), name, " += ", name, "z;");
    }
    Sections.line(sections.start(), "i64 ", name, " = ", offset, ";");
    return new Cursor(name);
  }

  /** The element of a buffer some points away, along axes that it varies on. */
  String at(String buffer, int dx, int dy, int dz) {
    return buffer
        + "["
        + name
        + Sections.term(dx, "")
        + Sections.term(dy, name + "y")
        + Sections.term(dz, name + "z")
        + "]";
  }
}
