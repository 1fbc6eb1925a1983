package org.stoneley.compute.internal.gpu.source;

/**
 * The C variables of a generated GPU grid kernel that hold a thread's offset in all the fields with
 * the same strides.
 */
record Cursor(String name) {
  /** Declares a cursor at the top of the thread's column, and moves it down with each plane. */
  static Cursor declare(String name, Strides strides, Parameters parameters, KernelText text) {
    parameters.add(name + "o", strides.origin());
    String offset = name + "o" + (strides.x() == 0 ? "" : " + x");
    if (strides.y() != 0) {
      parameters.add(name + "y", strides.y());
      offset += " + y * " + name + "y";
    }
    if (strides.z() != 0) {
      parameters.add(name + "z", strides.z());
      offset += " + top * " + name + "z";
      KernelText.line(text.advance(), name, " += ", name, "z;");
    }
    KernelText.line(text.start(), "i64 ", name, " = ", offset, ";");
    return new Cursor(name);
  }

  /** The element of a buffer some points away, along axes that it varies on. */
  String at(String buffer, int dx, int dy, int dz) {
    return buffer
        + "["
        + name
        + KernelText.term(dx, "")
        + KernelText.term(dy, name + "y")
        + KernelText.term(dz, name + "z")
        + "]";
  }
}
