package org.stoneley.tomography.internal.invert;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.relocate.Differences;
import org.stoneley.tomography.internal.relocate.LinkedEvents;
import org.stoneley.tomography.internal.relocate.Paths;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.RowBuilder;
import org.stoneley.tomography.internal.solve.SparseRow;

/**
 * The equations that correlation delays add to an inversion, linearised about one model (Zhang and
 * Thurber 2003). Each is the difference of two rays' rows, so it bears mostly on the ground between
 * two events. Its weight is the one that a relocation would give it.
 *
 * @param residuals of every differential time, in seconds
 * @param sharpness for each, the inverse of its error, or 0 if it has no equation
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record DelayEquations(List<Equation> equations, float[] residuals, float[] sharpness)
    implements Serializable {
  static final DelayEquations NONE = new DelayEquations(List.of(), new float[0], new float[0]);

  /** An entry that is under this part of the two rays' own is taken to have cancelled. */
  private static final double CANCELLED = 1e-3;

  /** A pick with no time for each path. */
  static List<Pick> rays(Differences differences) {
    Paths paths = differences.paths;
    return IntStream.range(0, paths.count())
        .mapToObj(ray ->
            new Pick(
                paths.event(ray),
                paths.channel(ray).station(),
                paths.site(ray),
                "",
                paths.channel(ray).phase(),
                Double.NaN,
                Double.NaN))
        .toList();
  }

  /**
   * Takes each ray's row in the nodes and its event's unknowns, or null.
   *
   * @param x the unknowns that gave the fit
   */
  static DelayEquations of(
      Differences differences,
      LinkedEvents.Weighed fit,
      List<@Nullable SparseRow> rows,
      double[] x) {
    int[] kept =
        IntStream.range(0, differences.count())
            .filter(k -> !differences.isPicked(k) && fit.weights()[k] > 0)
            .toArray();
    // A ray's waveform is in many delays, and they share its error.
    BitSet used = new BitSet();
    for (int k : kept) {
      used.set(differences.first(k));
      used.set(differences.second(k));
    }
    double share = Math.min(1, 2.0 * used.cardinality() / kept.length);
    RowBuilder builder = new RowBuilder(x.length);
    List<Equation> equations = new ArrayList<>();
    float[] sharpness = new float[differences.count()];
    for (int k : kept) {
      SparseRow first = Objects.requireNonNull(rows.get(differences.first(k)));
      SparseRow second = Objects.requireNonNull(rows.get(differences.second(k)));
      SparseRow row = difference(first, second, builder);
      sharpness[k] = (float) Math.sqrt(share * fit.weights()[k]);
      equations.add(new Equation(row, fit.residuals()[k] + row.dot(x), sharpness[k]));
    }
    return new DelayEquations(equations, fit.residuals(), sharpness);
  }

  /**
   * The last four entries of a row are its event's. As in a relocation, both events take their
   * mean.
   */
  private static SparseRow difference(SparseRow a, SparseRow b, RowBuilder builder) {
    int nodesOfA = a.size() - 4;
    int nodesOfB = b.size() - 4;
    for (int i = 0, j = 0; i < nodesOfA || j < nodesOfB; ) {
      int column =
          Math.min(
              i < nodesOfA ? a.columns()[i] : Integer.MAX_VALUE,
              j < nodesOfB ? b.columns()[j] : Integer.MAX_VALUE);
      double ofA = i < nodesOfA && a.columns()[i] == column ? a.values()[i++] : 0;
      double ofB = j < nodesOfB && b.columns()[j] == column ? b.values()[j++] : 0;
      builder.add(column, Math.abs(ofA - ofB) < CANCELLED * (ofA + ofB) ? 0 : ofA - ofB);
    }
    for (int k = 0; k < 4; k++) {
      double mean = (a.values()[nodesOfA + k] + b.values()[nodesOfB + k]) / 2.0;
      builder.add(a.columns()[nodesOfA + k], mean);
      builder.add(b.columns()[nodesOfB + k], -mean);
    }
    return builder.take();
  }

  /**
   * The robust loss of another model's delays, by this one's errors. One that has lost its ray
   * counts as here.
   */
  double lossOf(DelayEquations other) {
    return IntStream.range(0, sharpness.length)
        .filter(k -> sharpness[k] > 0)
        .mapToDouble(k ->
            Hampel.loss(
                sharpness[k]
                    * (Float.isNaN(other.residuals[k]) ? residuals[k] : other.residuals[k])))
        .sum();
  }

  /** The weighted rms of the residuals, in seconds. */
  double rms() {
    double squares = 0;
    double weights = 0;
    for (int k = 0; k < sharpness.length; k++) {
      squares += sharpness[k] > 0 ? Math.pow(sharpness[k] * residuals[k], 2) : 0;
      weights += sharpness[k] * sharpness[k];
    }
    return Math.sqrt(squares / weights);
  }
}
