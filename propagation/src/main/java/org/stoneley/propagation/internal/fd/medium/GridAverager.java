package org.stoneley.propagation.internal.fd.medium;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.averaging.FilterWeights;
import org.stoneley.propagation.internal.averaging.Mean;
import org.stoneley.propagation.internal.fd.grid.FdAxis;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.medium.AxisFilter.Weights;

/**
 * Averages a gridded model over each cell, as fine layers. Where the model has jumps that dip,
 * their normal is the direction in which the moduli change. Otherwise it is z.
 */
public final class GridAverager extends Averager {
  /** Below this roughness, plainer averages change a coefficient by well under 1%. */
  private static final double SMOOTH = 0.03;

  /** A cell over which the moduli change by less than this has no direction worth keeping. */
  private static final double FLAT = 0.01;

  /** Past this slant, the errors of passing over some samples cancel along a jump. */
  private static final double OBLIQUE = 0.2;

  private final GriddedModel model;
  private final Layering layering;
  private final boolean solid;
  private final boolean fluid;
  private final boolean lossy;
  private final FdGrid grid;
  private final Domain domain;

  /** What a model holds. */
  public record Contents(boolean solid, boolean fluid, boolean lossy) {}

  /** A smooth model needs fewer coefficients, which saves memory and time. */
  public GridAverager(
      GriddedModel model,
      Contents contents,
      Layering layering,
      Set<Axis> varies,
      Domain domain,
      FdGrid grid) {
    super(
        varies,
        symmetryOf(layering, contents.solid, model.anisotropy() != null),
        layering.reserve() == null && layering.averaged().density() < SMOOTH);
    this.model = model;
    this.layering = layering;
    this.grid = grid;
    this.domain = domain;
    solid = contents.solid;
    fluid = contents.fluid;
    lossy = contents.lossy;
  }

  private static Symmetry symmetryOf(Layering layering, boolean solid, boolean anisotropic) {
    Layering.Reserve reserve = layering.reserve();
    if (solid && reserve != null) {
      return reserve.symmetry();
    }
    if (!solid || (!anisotropic && layering.averaged().shear() < 2 * SMOOTH)) {
      return Symmetry.ISOTROPIC;
    }
    if (layering.dipping().shear() < 2 * SMOOTH) {
      return Symmetry.LEVEL_LAYERS;
    }
    return layering.isTilted() ? Symmetry.TILTED : Symmetry.ORTHORHOMBIC;
  }

  private boolean dips() {
    return symmetry() == Symmetry.TILTED || symmetry() == Symmetry.ORTHORHOMBIC;
  }

  private AxisFilter filter(int axis, Box window) {
    Axis along = FdGrid.AXES.get(axis);
    return varies().contains(along)
        ? new AxisFilter(
                grid.axis(axis),
                grid.mapping(axis),
                model.origin().get(axis),
                model.spacing().get(axis),
                domain.low().get(axis),
                domain.high().get(axis),
                layering.averaged().sharpness(),
                axis == 2 ? seabeds(layering) : List.of(),
                layering.slant() > OBLIQUE && (axis < 2 || layering.level().largest() == 0))
            .within(window.low(along), window.high(along))
        : new AxisFilter();
  }

  /** The depths of the breaks between a fluid and a solid. */
  static List<Double> seabeds(Layering layering) {
    List<FdMaterialRange> slabs = layering.slabs();
    return IntStream.range(0, layering.breaks().size())
        .filter(b -> slabs.get(b).hasFluid() != slabs.get(b + 1).hasFluid())
        .mapToObj(layering.breaks()::get)
        .toList();
  }

  @Override
  public void sweep(Set<Stagger> staggers, Box window, Sink sink) {
    AxisFilter x = filter(0, window);
    AxisFilter y = filter(1, window);
    AxisFilter z = filter(2, window);
    GriddedModel near =
        model.near(
            new int[] {x.firstSample(), y.firstSample(), z.firstSample()},
            new int[] {x.lastSample(), y.lastSample(), z.lastSample()});

    List<Column> columns = new ArrayList<>();
    staggers.forEach(
        stagger -> columns.add(new Column(stagger, z.rows(stagger.onFace(2)), window.z0(), sink)));
    double[] depths = z.nodes();
    var slice = new ModelSlice(near, x, y, depths[0], dips());
    for (int node = 0; node < depths.length; node++) {
      if (node > 0 && depths[node] != depths[node - 1]) {
        slice = new ModelSlice(near, x, y, depths[node], dips());
      }
      for (Column column : columns) {
        column.add(node, slice);
      }
    }
  }

  /** The means that a stagger's coefficients need. */
  private Set<Mean> needs(Stagger stagger) {
    boolean anisotropic = model.anisotropy() != null;
    Set<Mean> means =
        switch ((dips() || anisotropic) && !isVelocity(stagger) ? Stagger.NORMAL : stagger) {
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
              solid && !fluid
                  ? EnumSet.of(Mean.DENSITY)
                  : EnumSet.of(Mean.DENSITY, Mean.BUOYANCY, Mean.RIGIDITY);
          case VZ -> EnumSet.of(Mean.DENSITY);
          case XZ, YZ -> EnumSet.of(Mean.S_COMPLIANCE, Mean.S_LOSS);
          case XY -> EnumSet.of(Mean.S_COMPLIANCE, Mean.S_LOSS, Mean.RIGIDITY);
        };
    if (anisotropic && !isVelocity(stagger)) {
      means.addAll(Mean.OF_ANISOTROPY);
    }
    if (!solid) {
      means.removeAll(
          EnumSet.of(Mean.S_COMPLIANCE, Mean.S_LOSS, Mean.RIGIDITY, Mean.RATIO, Mean.PLATE));
    }
    if (!fluid || !(isVelocity(stagger) || (stagger == Stagger.NORMAL && hasSmoothDensity()))) {
      means.remove(Mean.BUOYANCY);
    }
    if (!lossy) {
      means.removeAll(EnumSet.of(Mean.P_LOSS, Mean.S_LOSS));
    }
    return means;
  }

  private static boolean isVelocity(Stagger stagger) {
    return stagger == Stagger.VX || stagger == Stagger.VY || stagger == Stagger.VZ;
  }

  /** Sums slices into the planes of one stagger, and hands each over once it is whole. */
  private final class Column {
    private final Stagger stagger;
    private final AxisFilter.Row[] rows;
    private final int first;
    private final Sink sink;
    private final Set<Mean> means;

    /** For each unfinished plane and mean: the low-pass sum and the cell average. */
    private final Map<Integer, Map<Mean, float[][]>> open = new HashMap<>();

    /** For each unfinished plane, the slope of the moduli along each axis. */
    private final Map<Integer, float[][]> slopes = new HashMap<>();

    private int next;

    Column(Stagger stagger, AxisFilter.Row[] rows, int first, Sink sink) {
      this.first = first;
      this.stagger = stagger;
      this.rows = rows;
      this.sink = sink;
      means = needs(stagger);
    }

    void add(int node, ModelSlice slice) {
      // Crowded points reach less far than their neighbours, so rows do not start in order.
      for (int z = next; z < rows.length; z++) {
        AxisFilter.Row row = rows[z];
        if (node < row.first() || node >= row.end()) {
          continue;
        }
        Map<Mean, float[][]> sums = open.computeIfAbsent(z, _ -> new EnumMap<>(Mean.class));
        for (Mean mean : means) {
          float[] values = slice.plane(mean, stagger);
          float[][] pair = sums.computeIfAbsent(mean, _ -> new float[2][values.length]);
          FilterWeights.accumulate(pair[0], row.of(Weights.SHARP)[node - row.first()], values);
          FilterWeights.accumulate(pair[1], row.of(Weights.AVERAGED)[node - row.first()], values);
        }
        for (int axis = 0; axis < 3 && dips() && !isVelocity(stagger); axis++) {
          float[] values = slice.stiffness(axis, stagger);
          FilterWeights.accumulate(
              slopes.computeIfAbsent(z, _ -> new float[3][values.length])[axis],
              row.of(axis == 2 ? Weights.SLOPE : Weights.SMOOTH)[node - row.first()],
              values);
        }
        if (node == row.end() - 1) {
          finish(first + z, sums, slopes.remove(z));
          open.remove(z);
        }
      }
      while (next < rows.length && rows[next].end() <= node + 1) {
        next++;
      }
    }

    private void finish(int z, Map<Mean, float[][]> sums, float @Nullable [][] slope) {
      FdAxis down = grid.axis(2);
      double fastest = layering.speedLimit(down.slabAt(down.position(stagger.onFace(2), z)));
      sums.values().forEach(pair -> FilterWeights.limit(pair[0], pair[1]));
      Mean[] present = sums.keySet().toArray(Mean[]::new);
      float[][] values = sums.values().stream().map(pair -> pair[0]).toArray(float[][]::new);
      var cell = new BackusCell(model.anisotropy() != null);
      cell.set(Mean.S_COMPLIANCE, Double.POSITIVE_INFINITY);
      cell.set(Mean.RIGIDITY, fluid ? 0 : 1);
      sink.accept(
          stagger,
          z,
          n -> {
            for (int m = 0; m < present.length; m++) {
              cell.set(present[m], values[m][n]);
            }
            if (slope != null) {
              var direction = new Vec3(slope[0][n], slope[1][n], slope[2][n]);
              boolean flat = direction.length() * grid.spacing() < FLAT || cell.sModulus() == 0;
              cell.setNormal(flat ? new Vec3(0, 0, 1) : direction.unit());
            }
            if (stagger == Stagger.NORMAL) {
              cell.limitSpeed(fastest);
            }
            return cell;
          });
    }
  }
}
