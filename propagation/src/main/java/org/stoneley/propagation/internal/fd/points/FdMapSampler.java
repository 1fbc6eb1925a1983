package org.stoneley.propagation.internal.fd.points;

import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.fd.grid.FdAxis;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.LatticeResampler;
import org.stoneley.propagation.internal.signal.Series;

/**
 * Takes a map of pressure from the grid to a lattice. An amplitude is not band-limited as a wave
 * is, so the lattice keeps to the grid's own points wherever they are evenly spaced. Elsewhere a
 * cubic interpolates, within one slab.
 */
public record FdMapSampler(FdGrid grid, Domain domain) {
  private static final int TAPS = 4;

  public Lattice lattice() {
    double[] origin = new double[3];
    double[] spacing = new double[3];
    int[] count = new int[3];
    for (int a = 0; a < 3; a++) {
      double low = domain.low().get(a);
      FdAxis axis = grid.axis(a);
      spacing[a] = axis.slabs().get(axis.slabAt(grid.mapping(a).coordinate(low))).spacing();
      // A slab may be far thinner than a cell.
      spacing[a] = spacing[a] < grid.spacing() / 2 ? grid.spacing() : spacing[a];
      double inner =
          grid.place(
              Stagger.NORMAL, a, cellAt(a, low + Math.min(domain.size(a) / 2, 2 * spacing[a])));
      origin[a] =
          Math.min(
              domain.high().get(a), inner - spacing[a] * Math.floor((inner - low) / spacing[a]));
      count[a] = 1 + (int) ((domain.high().get(a) - origin[a]) / spacing[a]);
    }
    return new Lattice(Vec3.of(origin), Vec3.of(spacing), count[0], count[1], count[2]);
  }

  /** The values of a field over the whole grid. They are NaN where a model is solid. */
  public float[] sample(Field whole, Lattice lattice, EarthModel model) {
    float[] values = new float[Math.toIntExact(lattice.points())];
    new LatticeResampler(lattice, this::taps).add(whole, 1, values);
    for (int n = 0; n < values.length; n++) {
      values[n] = model.at(lattice.position(n)).isFluid() ? values[n] : Float.NaN;
    }
    return values;
  }

  private int cellAt(int axis, double place) {
    return grid.axis(axis).cellAt(grid.mapping(axis).coordinate(place));
  }

  private Gather.Taps taps(int a, double place) {
    FdAxis axis = grid.axis(a);
    double at = grid.mapping(a).coordinate(place);
    int slab = axis.slabAt(at);
    int low = axis.firstCell(slab);
    int count = Math.min(TAPS, axis.firstCell(slab + 1) - low);
    int cell = axis.cellAt(at);
    int above = at < axis.position(false, cell) ? cell - 1 : cell;
    int first = Math.clamp(above + 1 - TAPS / 2, low, axis.firstCell(slab + 1) - count);
    double[] nodes =
        IntStream.range(first, first + count).mapToDouble(i -> axis.position(false, i)).toArray();
    return new Gather.Taps(first, Series.floats(Series.lagrange(at, nodes), 1));
  }
}
