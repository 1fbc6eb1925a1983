package org.stoneley.waves.internal.fd.medium;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.Site;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.signal.SmoothStep;

/**
 * Averages a gridded model: harmonically along x and y, then as fine level layers along z, which is
 * the way that the Earth mostly changes.
 */
public final class GridAverager implements Averager {
  /** No cell is faster than the fastest sample by more than this factor. */
  static final double SPEED_UP = 1.03;

  /** Below this roughness, plainer averages change a coefficient by well under 1%. */
  private static final double SMOOTH = 0.03;

  private final GriddedModel model;
  private final Extremes extremes;
  private final Symmetry symmetry;
  private final boolean smoothDensity;
  private final Grid grid;
  private final Domain domain;
  private final Set<Axis> varies = EnumSet.of(Axis.Z);

  /** A smooth model needs fewer coefficients, which saves memory and time. */
  public GridAverager(
      GriddedModel model, Extremes extremes, Contrast roughness, Domain domain, Grid grid) {
    this.model = model;
    this.extremes = extremes;
    this.grid = grid;
    this.domain = domain;
    smoothDensity = roughness.density() < SMOOTH;
    symmetry = roughness.shear() < 2 * SMOOTH ? Symmetry.ISOTROPIC : Symmetry.LEVEL_LAYERS;
    for (int axis = 0; axis < 2; axis++) {
      if (model.count(axis) > 1) {
        varies.add(Grid.AXES.get(axis));
      }
    }
  }

  @Override
  public Set<Axis> varies() {
    return varies;
  }

  @Override
  public Symmetry symmetry() {
    return symmetry;
  }

  @Override
  public boolean hasSmoothDensity() {
    return smoothDensity;
  }

  private AxisFilter filter(int axis, Box window) {
    Axis along = Grid.AXES.get(axis);
    return varies.contains(along)
        ? new AxisFilter(
                grid.axis(axis),
                model.origin().get(axis),
                model.spacing().get(axis),
                domain.low().get(axis),
                domain.high().get(axis))
            .within(window.low(along), window.high(along))
        : new AxisFilter();
  }

  @Override
  public void sweep(Set<Site> sites, Box window, Sink sink) {
    AxisFilter x = filter(0, window);
    AxisFilter y = filter(1, window);
    AxisFilter z = filter(2, window);
    GriddedModel near =
        model.near(
            new int[] {x.firstSample(), y.firstSample(), z.firstSample()},
            new int[] {x.lastSample(), y.lastSample(), z.lastSample()});
    Sink placed = (site, plane, cells) -> sink.accept(site, window.z0() + plane, cells);
    List<Column> columns = new ArrayList<>();
    sites.forEach(site -> columns.add(new Column(site, z.rows(site.onFace(2)), placed)));
    double[] depths = z.nodes();
    var slice = new ModelSlice(near, x, y, depths[0]);
    for (int node = 0; node < depths.length; node++) {
      if (node > 0 && depths[node] != depths[node - 1]) {
        slice = new ModelSlice(near, x, y, depths[node]);
      }
      for (Column column : columns) {
        column.add(node, slice);
      }
    }
  }

  /** The means that a site's coefficients need. */
  private Set<Mean> needs(Site site) {
    Set<Mean> means =
        switch (site) {
          case NORMAL ->
              EnumSet.of(
                  Mean.DENSITY,
                  Mean.BUOYANCY,
                  Mean.P_COMPLIANCE,
                  Mean.P_LOSS,
                  Mean.S_COMPLIANCE,
                  Mean.S_LOSS,
                  Mean.RIGIDITY,
                  Mean.RATIO,
                  Mean.PLATE);
          case VX, VY ->
              extremes.hasSolid() && !extremes.hasFluid()
                  ? EnumSet.of(Mean.DENSITY)
                  : EnumSet.of(Mean.DENSITY, Mean.BUOYANCY, Mean.RIGIDITY);
          case VZ -> EnumSet.of(Mean.DENSITY);
          case XZ, YZ -> EnumSet.of(Mean.S_COMPLIANCE, Mean.S_LOSS);
          case XY -> EnumSet.of(Mean.S_COMPLIANCE, Mean.S_LOSS, Mean.RIGIDITY);
        };
    if (!extremes.hasSolid()) {
      means.removeAll(
          EnumSet.of(Mean.S_COMPLIANCE, Mean.S_LOSS, Mean.RIGIDITY, Mean.RATIO, Mean.PLATE));
    }
    if (!extremes.hasFluid() || (site == Site.NORMAL && !smoothDensity)) {
      means.remove(Mean.BUOYANCY);
    }
    if (!extremes.isLossy()) {
      means.removeAll(EnumSet.of(Mean.P_LOSS, Mean.S_LOSS));
    }
    return means;
  }

  /** Sums slices into the planes of one site, and hands each over once it is whole. */
  private final class Column {
    private final Site site;
    private final AxisFilter.Row[] rows;
    private final Sink sink;
    private final Set<Mean> means;

    /** For each unfinished plane and mean: the low-pass sum and the cell average. */
    private final Map<Integer, Map<Mean, float[][]>> open = new HashMap<>();

    private int next;

    Column(Site site, AxisFilter.Row[] rows, Sink sink) {
      this.site = site;
      this.rows = rows;
      this.sink = sink;
      means = needs(site);
    }

    void add(int node, ModelSlice slice) {
      // Crowded points reach less far than their neighbours, so rows do not start in order.
      int last = Math.min(rows.length, next + 4 * SmoothStep.FILTER.radius());
      for (int z = next; z < last; z++) {
        AxisFilter.Row row = rows[z];
        if (node < row.first() || node >= row.end()) {
          continue;
        }
        Map<Mean, float[][]> sums = open.computeIfAbsent(z, _ -> new EnumMap<>(Mean.class));
        for (Mean mean : means) {
          float[] values = slice.plane(mean, site);
          float[][] pair = sums.computeIfAbsent(mean, _ -> new float[2][values.length]);
          AxisFilter.accumulate(pair[0], row.sharp()[node - row.first()], values);
          AxisFilter.accumulate(pair[1], row.averaged()[node - row.first()], values);
        }
        if (node == row.end() - 1) {
          finish(z, sums);
          open.remove(z);
        }
      }
      while (next < rows.length && rows[next].end() <= node + 1) {
        next++;
      }
    }

    private void finish(int z, Map<Mean, float[][]> sums) {
      sums.values().forEach(pair -> AxisFilter.limit(pair[0], pair[1]));
      Mean[] present = sums.keySet().toArray(Mean[]::new);
      float[][] values = sums.values().stream().map(pair -> pair[0]).toArray(float[][]::new);
      var blend = new Blend();
      blend.set(Mean.S_COMPLIANCE, Double.POSITIVE_INFINITY);
      blend.set(Mean.RIGIDITY, extremes.hasFluid() ? 0 : 1);
      sink.accept(
          site,
          z,
          n -> {
            for (int m = 0; m < present.length; m++) {
              blend.set(present[m], values[m][n]);
            }
            if (site == Site.NORMAL) {
              blend.limitSpeed(SPEED_UP * extremes.fastest());
            }
            return blend;
          });
    }
  }
}
