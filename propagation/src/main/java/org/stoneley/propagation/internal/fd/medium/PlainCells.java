package org.stoneley.propagation.internal.fd.medium;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.averaging.Mean;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;

/**
 * The material at the points of one stagger, where each cell is taken as uniform. It has the cell's
 * mean density and its harmonic mean moduli, and the plain means of 1/Q and of Thomsen's
 * parameters. No limiter takes part, so the coefficients are smooth functions of the model.
 *
 * @param values each quantity that the model has, with x fastest
 */
public record PlainCells(Map<Averaged, float[]> values) {
  /** What is averaged. */
  public enum Averaged {
    DENSITY,
    P_COMPLIANCE,
    S_COMPLIANCE,
    P_LOSS,
    S_LOSS,
    EPSILON,
    DELTA,
    GAMMA
  }

  private static final Mean[] MEANS = Mean.values();

  /** These cells with other values of one quantity. */
  public PlainCells with(Averaged quantity, DoubleUnaryOperator change) {
    float[] changed = of(quantity).clone();
    for (int n = 0; n < changed.length; n++) {
      changed[n] = (float) change.applyAsDouble(changed[n]);
    }
    Map<Averaged, float[]> all = new EnumMap<>(values);
    all.put(quantity, changed);
    return new PlainCells(all);
  }

  public float[] of(Averaged quantity) {
    return Objects.requireNonNull(values.get(quantity));
  }

  /**
   * An averager of the whole of a grid.
   *
   * @param cells gives those of a stagger, or nothing if its coefficients are to stay as they are
   */
  public static Averager averager(
      FdGrid grid, Averager.Symmetry symmetry, Function<Stagger, Optional<PlainCells>> cells) {
    return new Averager(Set.copyOf(grid.spannedAxes()), symmetry, false) {
      @Override
      public void sweep(Set<Stagger> staggers, Box window, Sink sink) {
        for (Stagger stagger : staggers) {
          cells.apply(stagger).ifPresent(own -> own.sweep(stagger, grid.box(), window, sink));
        }
      }
    };
  }

  @SuppressWarnings("EnumOrdinal") // Read for every cell.
  private void sweep(Stagger stagger, Box grid, Box window, Averager.Sink sink) {
    boolean anisotropic = values.containsKey(Averaged.EPSILON);
    var cell = new BackusCell(anisotropic);
    float[][] arrays =
        Stream.of(Averaged.values())
            .map(q -> values.getOrDefault(q, new float[0]))
            .toArray(float[][]::new);
    double[] own = new double[arrays.length];
    own[Averaged.S_COMPLIANCE.ordinal()] = Double.POSITIVE_INFINITY;
    for (int z = window.z0(); z < window.z1(); z++) {
      int first = (z * grid.y1() + window.y0()) * grid.x1();
      sink.accept(
          stagger,
          z,
          n -> {
            for (int q = 0; q < own.length; q++) {
              own[q] = arrays[q].length == 0 ? own[q] : arrays[q][first + n];
            }
            fill(cell, own, anisotropic);
            return cell;
          });
    }
  }

  /** Takes the quantities in their order. */
  private static void fill(BackusCell cell, double[] own, boolean anisotropic) {
    double density = own[0];
    double p = 1 / own[1];
    double s = 1 / own[2];
    if (anisotropic && s > 0) {
      Anisotropy vti =
          Anisotropy.thomsen(
              density, Math.sqrt(p / density), Math.sqrt(s / density), own[5], own[6], own[7]);
      Material material = Material.anisotropic(vti, density, 1 / own[3], 1 / own[4]);
      for (Mean mean : MEANS) {
        cell.set(mean, mean.of(material));
      }
      return;
    }
    // A P wave loses at least what shear alone takes from it, as in a Material.
    double pLoss = Math.max(own[3], 4 * s / (3 * p) * own[4]);
    for (Mean mean : MEANS) {
      cell.set(mean, mean.of(density, p, s, pLoss, own[4]));
    }
  }
}
