package org.stoneley.propagation.internal.fd.medium;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Erf;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;

/**
 * The distance of each point of a grid into the solid, in cells.
 *
 * <p>It is read off the solid's share under a Gaussian one cell wide. That is exact for a plane,
 * rounds corners and stairs that the grid could not hold, and never changes by more than one from a
 * point to the next, which bounds the CFL limit for any shape. In supergrid layers it counts the
 * stretched cells.
 */
public final class SeabedDistance {
  /** Distances are cut off at this. */
  public static final double FAR = 6;

  /** The cells at which the Gaussian ends. */
  private static final int RADIUS = 7;

  private static final int ROWS_A_CELL = 64;
  private static final double[] BELOW =
      IntStream.rangeClosed(-RADIUS * ROWS_A_CELL, RADIUS * ROWS_A_CELL + 1)
          .mapToDouble(row -> Erf.erfc(-row / (ROWS_A_CELL * Math.sqrt(2))) / 2)
          .toArray();

  private final FluidBoundary boundary;
  private final FdGrid grid;
  private final Set<Axis> varies;

  /** The verticals that a cell has along each axis on which the model varies. */
  private final int verticals;

  public SeabedDistance(FluidBoundary boundary, FdGrid grid, Set<Axis> varies) {
    this.boundary = boundary;
    this.grid = grid;
    this.varies = varies;
    verticals = varies.size() == 3 ? 2 : 4;
  }

  /** The distances under an area. No value depends on the area. */
  public Area under(Box box) {
    return new Area(new Shape(box, 0, varies).box());
  }

  /** Hands on an averager's cells with their distances. */
  public Averager marking(Averager averager) {
    return new Averager(varies, averager.symmetry(), false) {
      @Override
      public void sweep(Set<Stagger> staggers, Box window, Sink sink) {
        Area area = under(window);
        averager.sweep(
            staggers,
            window,
            (stagger, z, cells) -> {
              double[] distances = area.plane(stagger, z);
              sink.accept(
                  stagger,
                  z,
                  n -> {
                    BackusCell cell = cells.apply(n);
                    cell.setIntoSolid(distances[n]);
                    return cell;
                  });
            });
      }
    };
  }

  /** The verticals that some points' Gaussians reach. */
  public final class Area {
    private final Box box;
    private final int across;

    /** For each vertical, x fastest, where it crosses the boundary, in cells. */
    private final double[][] crossings;

    private Area(Box box) {
      this.box = box;
      double[] xs = places(0);
      double[] ys = places(1);
      across = xs.length;
      crossings = new double[xs.length * ys.length][];
      for (int n = 0; n < crossings.length; n++) {
        double[] depths = boundary.crossings(xs[n % across], ys[n / across]);
        Arrays.setAll(depths, c -> grid.mapping(2).coordinate(depths[c]) / grid.spacing());
        crossings[n] = depths;
      }
    }

    /** The points along x and y, which are one along an axis on which the model does not vary. */
    public Box box() {
      return box;
    }

    /** The distances of a stagger's points at one depth, x fastest. */
    public double[] plane(Stagger stagger, int z) {
      double depth = grid.position(stagger, 2, z) / grid.spacing();
      double[] shares = new double[crossings.length];
      for (int n = 0; n < shares.length; n++) {
        for (int c = 0; c < crossings[n].length; c++) {
          shares[n] += (1 - 2 * (c % 2)) * below(depth - crossings[n][c]);
        }
      }
      int nx = box.size(Axis.X);
      double[] smooth =
          smoothed(smoothed(shares, 0, stagger, across), 1, stagger, shares.length / across);
      double[] distances = new double[nx * box.size(Axis.Y)];
      double least = below(-FAR);
      for (int n = 0; n < distances.length; n++) {
        double share = smooth[n];
        distances[n] =
            share <= least
                ? -FAR
                : share >= 1 - least ? FAR : Math.sqrt(2) * Erf.erfInv(2 * share - 1);
      }
      return distances;
    }

    /** Smooths lines of a length along an axis, and returns them transposed. */
    private double[] smoothed(double[] values, int axis, Stagger stagger, int length) {
      double[] taps = taps(axis, stagger.onFace(axis));
      int lines = values.length / length;
      int points = box.size(FdGrid.AXES.get(axis));
      double[] out = new double[lines * points];
      for (int line = 0; line < lines; line++) {
        for (int i = 0; i < points; i++) {
          double sum = 0;
          for (int t = 0; t < taps.length; t++) {
            sum += taps[t] * values[line * length + i * verticals + t];
          }
          out[i * lines + line] = sum;
        }
      }
      return out;
    }

    private double[] places(int axis) {
      Axis along = FdGrid.AXES.get(axis);
      if (!varies.contains(along)) {
        return new double[] {boundary.domain().low().get(axis)};
      }
      int first = (box.low(along) - RADIUS) * verticals;
      double origin = grid.axis(axis).position(true, 0);
      return IntStream.range(first, first + (box.size(along) + 2 * RADIUS) * verticals)
          .mapToDouble(
              n -> grid.mapping(axis).place(origin + (n + 0.5) / verticals * grid.spacing()))
          .toArray();
    }
  }

  private double[] taps(int axis, boolean face) {
    if (!varies.contains(FdGrid.AXES.get(axis))) {
      return new double[] {1};
    }
    double[] taps = new double[(2 * RADIUS + 1) * verticals];
    for (int t = 0; t < taps.length; t++) {
      double away = (t + 0.5) / verticals - RADIUS - (face ? 0 : 0.5);
      taps[t] = StrictMath.exp(-away * away / 2);
    }
    double sum = Arrays.stream(taps).sum();
    return Arrays.stream(taps).map(tap -> tap / sum).toArray();
  }

  /** The Gaussian's share that lies below a level which is so many cells above its middle. */
  private static double below(double cells) {
    double at = (Math.clamp(cells, -RADIUS, RADIUS) + RADIUS) * ROWS_A_CELL;
    int row = (int) at;
    return BELOW[row] + (at - row) * (BELOW[row + 1] - BELOW[row]);
  }
}
