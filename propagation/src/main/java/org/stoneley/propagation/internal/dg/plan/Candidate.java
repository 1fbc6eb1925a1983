package org.stoneley.propagation.internal.dg.plan;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.solve.DgPml;
import org.stoneley.propagation.internal.dg.solve.TetBasis;
import org.stoneley.propagation.internal.method.Accuracy;

/**
 * A polynomial degree and a mesh for it that the dg planner considers, before the time steps are
 * chosen.
 *
 * @param size that of the cells where waves are slowest
 * @param errors those that the cells and the absorbing layer cause
 * @param errorsIn those errors for the paths of another shot
 * @param sizing what the mesher is given, or nothing for a user's mesh
 */
record Candidate(
    int degree,
    double size,
    DgPml pml,
    SequencedMap<String, Double> errors,
    Function<DgRegion, SequencedMap<String, Double>> errorsIn,
    Supplier<Optional<DgDecisions.Sizing>> sizing,
    Supplier<TetMesh> mesh) {
  /** The shares of the tolerance for the cells and for reflections. */
  static final double CELLS = 0.65;

  static final double REFLECTION_SHARE = 0.3;

  /** The share of the range of an int that face values may take, which leaves room for padding. */
  private static final double USABLE_INDICES = 0.9;

  /** About the heap that making the mesh takes, for each cell. */
  private static final double HEAP_BYTES_A_CELL = 400.0;

  /** The PML for cells of this degree and size. Slabs that the user fixed are refined too. */
  static DgPmlDesign.Choice layer(
      DgPmlDesign absorption, int degree, double size, Accuracy accuracy) {
    OptionalInt slabs =
        accuracy.absorbingPoints().stream()
            .map(given -> (int) Math.round(given * accuracy.refinement().factor()))
            .findFirst();
    return absorption.choose(degree, size, REFLECTION_SHARE * accuracy.target(), slabs);
  }

  static IntStream degrees(Accuracy accuracy) {
    int degree = accuracy.order().orElse(1);
    if (degree > TetBasis.HIGHEST_DEGREE) {
      throw new BadInputException(
          "the order of dg is its degree, from 1 to %s, and cannot be %s."
              .formatted(TetBasis.HIGHEST_DEGREE, degree));
    }
    return IntStream.rangeClosed(degree, accuracy.order().orElse(TetBasis.HIGHEST_DEGREE));
  }

  /** Traces are numbered by ints, and making the mesh takes about 400 bytes of heap a cell. */
  static void checkCount(double cells, int degree) {
    double most =
        Math.min(
            USABLE_INDICES * Integer.MAX_VALUE / (2 * (degree + 1) * (degree + 2)),
            Runtime.getRuntime().maxMemory() / HEAP_BYTES_A_CELL);
    if (cells > most) {
      throw new BadInputException(
          ("dg would need about %s cells of degree %s, and can hold %s here. Use a larger tolerance or spacing,"
                  + " a smaller box, or another method.")
              .formatted(show(cells, 2), degree, show(most, 2)));
    }
  }
}
