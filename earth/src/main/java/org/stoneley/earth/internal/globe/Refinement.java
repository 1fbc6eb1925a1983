package org.stoneley.earth.internal.globe;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Says which cells of the icosahedron's subdivision to split. */
@FunctionalInterface
public interface Refinement {
  /** The rule for the children of a cell, or null if it is to stay whole. */
  @Nullable Refinement within(Cell cell);

  static Refinement where(Predicate<Cell> split) {
    return new Refinement() {
      @Override
      public @Nullable Refinement within(Cell cell) {
        return split.test(cell) ? this : null;
      }
    };
  }

  /** Edges of at most so many degrees everywhere. */
  static Refinement uniform(double degrees) {
    return where(cell -> cell.degrees() > degrees);
  }

  /** Splits whatever either rule splits. */
  default Refinement or(Refinement other) {
    return cell -> {
      Refinement first = within(cell);
      Refinement second = other.within(cell);
      return first == null ? second : second == null ? first : first.or(second);
    };
  }
}
