package org.stoneley.earth.internal.globe;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A rule for how fine a {@link Tessellation} of the sphere is: it says which cells of the
 * icosahedron's subdivision to split.
 */
@FunctionalInterface
public interface CellRefinement {
  /** The rule for the children of a cell, or null if it is to stay whole. */
  @Nullable CellRefinement within(Cell cell);

  static CellRefinement where(Predicate<Cell> split) {
    return new CellRefinement() {
      @Override
      public @Nullable CellRefinement within(Cell cell) {
        return split.test(cell) ? this : null;
      }
    };
  }

  /** Edges of at most so many degrees everywhere. */
  static CellRefinement uniform(double degrees) {
    return where(cell -> cell.degrees() > degrees);
  }

  /** Splits whatever either rule splits. */
  default CellRefinement or(CellRefinement other) {
    return cell -> {
      CellRefinement first = within(cell);
      CellRefinement second = other.within(cell);
      return first == null ? second : second == null ? first : first.or(second);
    };
  }
}
