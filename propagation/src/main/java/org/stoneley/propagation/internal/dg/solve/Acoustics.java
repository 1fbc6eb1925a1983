package org.stoneley.propagation.internal.dg.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.RealMatrix;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.ElementArray.Table;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * The acoustic equations by the nodal discontinuous Galerkin method, with penalty fluxes (Modave et
 * al. 2015):
 *
 * <pre>
 * ∂p/∂t = -ρc² ∇·v
 * ∂v/∂t = -∇p / ρ
 * </pre>
 *
 * <p>Each element takes the derivatives of its own polynomials, and is coupled to its neighbours by
 * a penalty on each face. Both penalties are multiples of one jump, that in the wave which comes in
 * through the face. So an element gives its neighbours one trace, {@code p + Z n·v} with Z = ρc,
 * and applies the lift operator once for each face. With N nodes and F on a face, a step costs
 * about {@code N (6 N + 4 F + 60)} multiply-adds.
 */
final class Acoustics {
  /** A block's fields. */
  record Fields(List<AdamsBashforthState> unknowns, Stored factors) {
    static Fields allocate(Backend backend, ElementBlock block, DgDiscretization discretization) {
      Shape shape = Shape.perElement(discretization.basis().size(), block.rows());
      Field factors = backend.allocate("factors", Factors.shape(block));
      Factors.fill(factors, block, discretization);
      return new Fields(
          IntStream.range(0, block.kind().unknowns())
              .mapToObj(number -> AdamsBashforthState.allocate(backend, number, shape))
              .toList(),
          new Stored(factors));
    }

    Expr factor(int slot) {
      return new Expr.Slot(factors, slot, 0, 0, 0);
    }
  }

  /** The columns of a derivative in one phase, so that both of its vectors stay in registers. */
  private static final int COLUMNS = 12;

  private final int size;
  private final int faceSize;
  private final Phase nodes;
  private final int[][] faceNodes = new int[4][];
  private final List<Table> derivatives;
  private final List<Table> lifts;

  Acoustics(TetBasis basis) {
    size = basis.size();
    faceSize = basis.faceSize();
    nodes = Phase.over(size, 1, 1);
    Arrays.setAll(faceNodes, basis::faceNodes);
    derivatives = IntStream.range(1, 4).mapToObj(a -> table(basis.derivative(a))).toList();
    lifts = IntStream.range(0, 4).mapToObj(face -> table(basis.lift(face))).toList();
  }

  /**
   * Adds the traces of the first rows to their points: as they are, or as they were half a step
   * ago.
   */
  ElementKernel traces(Fields fields, int rows, boolean halfway, Field traces, Numbering outward) {
    Function<Stored, Expr> read = array -> new Expr.Slot(array, 0, 1, 0, 0);
    IntFunction<Expr> value =
        c ->
            halfway
                ? fields.unknowns.get(c).halfway(read)
                : read.apply(fields.unknowns.get(c).value());
    IntFunction<Expr> byFace = slot -> new Expr.Slot(fields.factors, slot, 0, 1, 0);
    Expr inward = sum(3, d -> byFace.apply(Factors.GRADIENT + 4 * d).times(value.apply(d + 1)));
    Scratch waves = new Scratch(4 * size);
    Scratch shown = new Scratch(4 * faceSize);
    return new ElementKernel(
        "traces",
        List.of(0, rows),
        List.of(),
        List.of(
            Phase.over(size, 4, 1)
                .set(waves, value.apply(0).minus(inward.times(byFace.apply(Factors.RECIPROCAL)))),
            Phase.over(faceSize, 4, 1).set(shown, onFaces(waves, faceNodes))),
        List.of(new Link(traces, outward, shown)));
  }

  /** The surface terms, the volume terms and the update, with nothing stored between them. */
  ElementKernel step(Fields fields, int rows, Field traces, Numbering inward) {
    Scratch incoming = new Scratch(4 * faceSize);
    Scratch pressure = new Scratch(size);
    List<Scratch> fluxes = scratch(3, size);
    List<Scratch> own = scratch(4, size);
    List<Scratch> penalties = scratch(4, faceSize);
    List<Phase> phases = new ArrayList<>(List.of(project(fields, pressure, fluxes, own)));

    for (int face = 0; face < 4; face++) {
      Expr trace = new Expr.Slot(incoming, face * faceSize, 1, 0, 0);
      Expr penalty =
          trace
              .times(fields.factor(Factors.INCOMING + face))
              .minus(onFaces(own.get(face), faceNodes[face]));
      phases.add(Phase.over(faceSize, 1, 1).set(penalties.get(face), penalty));
    }

    // What the penalties were made from is spent, so its scratch takes the force along each g.
    List<Scratch> forces = own;
    Scratch compression = new Scratch(size);
    for (int face = 0; face < 4; face++) {
      Expr lifted = product(lifts.get(face), penalties.get(face), 0, faceSize);
      Expr force = lifted.times(fields.factor(Factors.RECIPROCAL + face));
      phases.add(
          nodes
              .set(compression, face == 0 ? lifted : nodes.at(compression).plus(lifted))
              .set(forces.get(face), face == 0 ? force : force.minus(nodes.at(forces.getFirst()))));
    }
    int passes = Math.ceilDiv(size, COLUMNS);
    for (int a = 0; a < 3; a++) {
      Scratch force = forces.get(a + 1);
      for (int pass = 0; pass < passes; pass++) {
        int first = pass * size / passes;
        int end = (pass + 1) * size / passes;
        Expr spread = product(derivatives.get(a), fluxes.get(a), first, end);
        Expr slope = product(derivatives.get(a), pressure, first, end);
        phases.add(
            nodes
                .set(compression, nodes.at(compression).minus(spread))
                .set(force, nodes.at(force).minus(slope)));
      }
    }
    phases.add(update(fields, compression, forces));
    return new ElementKernel(
        "step", List.of(0, rows), List.of(new Link(traces, inward, incoming)), phases, List.of());
  }

  /** The velocity along each g, and each face's penalty as it would be with no neighbour. */
  private Phase project(Fields fields, Scratch pressure, List<Scratch> fluxes, List<Scratch> own) {
    IntFunction<Expr> value = c -> nodes.at(fields.unknowns.get(c).value());
    Phase phase = nodes.set(pressure, value.apply(0));
    for (int face = 0; face < 4; face++) {
      int first = Factors.GRADIENT + face;
      Expr flux = sum(3, d -> fields.factor(first + 4 * d).times(value.apply(d + 1)));
      Expr weighted = value.apply(0).times(fields.factor(Factors.PRESSURE + face));
      phase = face == 0 ? phase : phase.set(fluxes.get(face - 1), flux);
      phase =
          phase.set(
              own.get(face), weighted.plus(flux.times(fields.factor(Factors.VELOCITY + face))));
    }
    return phase;
  }

  /**
   * The absorbing layer is taken as an anisotropic fluid, so it leaves the fluxes alone. Each of
   * its stretches is a filter of one pole on the rates.
   */
  private Phase update(Fields fields, Scratch compression, List<Scratch> forces) {
    Phase phase = nodes;
    for (int c = 0; c < DgDiscretization.COMPONENTS; c++) {
      int first = Factors.GRADIENT + 4 * (c - 1);
      Expr change =
          c == 0
              ? nodes.at(compression)
              : sum(3, a -> fields.factor(first + a + 1).times(nodes.at(forces.get(a + 1))));
      for (int n = c + DgDiscretization.COMPONENTS;
          n < fields.unknowns.size();
          n += DgDiscretization.COMPONENTS) {
        AdamsBashforthState memory = fields.unknowns.get(n);
        Expr held = nodes.at(memory.value());
        phase = memory.stepped(phase, change.minus(held.times(fields.factor(Factors.gain(n) + 1))));
        change = change.plus(held.times(fields.factor(Factors.gain(n))));
      }
      phase = fields.unknowns.get(c).stepped(phase, change);
    }
    return phase;
  }

  /**
   * Picks the nodes of face j out of row j of an array. A slot's index must be linear, so this adds
   * a masked copy for each distance that some node has to move.
   */
  private Expr onFaces(Scratch values, int[]... faces) {
    Map<Integer, float[]> masks = new TreeMap<>();
    for (int n = 0; n < faces.length * faceSize; n++) {
      int distance = faces[n / faceSize][n % faceSize] - n % faceSize;
      masks.computeIfAbsent(distance, _ -> new float[faces.length * faceSize])[n] = 1;
    }
    return masks.entrySet().stream()
        .map(mask ->
            new Expr.Slot(values, mask.getKey(), 1, size, 0)
                .times(new Expr.Slot(new Table(mask.getValue()), 0, 1, faceSize, 0)))
        .reduce(Expr::plus)
        .orElseThrow();
  }

  private Expr product(Table matrix, Scratch vector, int first, int end) {
    return sum(
        end - first,
        l ->
            new Expr.Slot(vector, first + l, 0, 0, 0)
                .times(new Expr.Slot(matrix, (first + l) * size, 1, 0, 0)));
  }

  private static Table table(RealMatrix matrix) {
    int rows = matrix.getRowDimension();
    float[] values = new float[rows * matrix.getColumnDimension()];
    for (int n = 0; n < values.length; n++) {
      values[n] = (float) matrix.getEntry(n % rows, n / rows);
    }
    return new Table(values);
  }

  private static List<Scratch> scratch(int count, int slots) {
    return Stream.generate(() -> new Scratch(slots)).limit(count).toList();
  }

  private static Expr sum(int count, IntFunction<Expr> term) {
    return IntStream.range(0, count).mapToObj(term).reduce(Expr::plus).orElseThrow();
  }
}
