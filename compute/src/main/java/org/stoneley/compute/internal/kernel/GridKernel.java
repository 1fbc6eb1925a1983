package org.stoneley.compute.internal.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Updates fields at every point of a box.
 *
 * <p>The assignments are simultaneous: each reads the values from before the kernel. A field that
 * is written may be read only at the point itself, so points are independent. Stores flush tiny
 * values to zero, because denormals are slow and the front of a wave is full of them.
 */
public record GridKernel(String name, Box box, List<Assignment> assignments) implements Kernel {
  /** Adding this and taking it away again rounds to a multiple of 2^-80, about 8e-25. */
  public static final float FLUSH_BIAS = 0x1p-56f;

  /** The new value of a field. */
  public record Assignment(Field target, Expr value) {}

  public GridKernel {
    assignments = List.copyOf(assignments);
  }

  /** What a store does to a value. NaN, infinities and magnitudes from 1e-9 up pass unchanged. */
  public static float flush(float value) {
    return (value + FLUSH_BIAS) - FLUSH_BIAS;
  }

  /** The constants, fields and neighbours that the kernel reads. */
  public Set<Expr> leaves() {
    return Expr.leaves(assignments.stream().map(Assignment::value).toList());
  }

  /** Whether it reads none of the fields that it writes, so that they carry nothing in time. */
  public boolean makesScratch() {
    return leaves().stream()
        .map(leaf -> leaf instanceof Expr.Neighbour neighbour ? neighbour.field() : leaf)
        .noneMatch(read -> assignments.stream().anyMatch(set -> set.target.equals(read)));
  }

  public static Builder over(String name, Box box) {
    return new Builder(name, box);
  }

  /** Collects a kernel's assignments. */
  public static final class Builder {
    private final String name;
    private final Box box;
    private final List<Assignment> assignments = new ArrayList<>();

    private Builder(String name, Box box) {
      this.name = name;
      this.box = box;
    }

    public Builder set(Field target, Expr value) {
      assignments.add(new Assignment(target, value));
      return this;
    }

    public Builder add(Field target, Expr increment) {
      return set(target, target.plus(increment));
    }

    public GridKernel build() {
      return new GridKernel(name, box, assignments);
    }
  }
}
