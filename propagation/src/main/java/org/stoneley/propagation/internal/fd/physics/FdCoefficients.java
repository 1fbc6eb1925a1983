package org.stoneley.propagation.internal.fd.physics;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Slab;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.medium.Averager;
import org.stoneley.propagation.internal.fd.medium.BackusCell;

/**
 * The coefficient fields of the finite-difference equations, such as buoyancy and moduli, filled
 * from the averaged material. They vary only along the axes that the model does, so layers and
 * sections take no memory to speak of.
 */
public final class FdCoefficients {
  private record Entry(Field field, ToDoubleFunction<BackusCell> value) {}

  /** A narrower strip would spend most of its time on the samples that it shares with the next. */
  private static final int STRIP_ROWS = 16;

  private final Averager averager;
  private final Occupancy occupancy;
  private final Allocator memory;
  private final Shape shape;
  private final boolean freeTop;
  private final Map<Stagger, List<Entry>> entries = new EnumMap<>(Stagger.class);

  FdCoefficients(FdGrid grid, Averager averager, Occupancy occupancy, Allocator memory) {
    this.averager = averager;
    this.occupancy = occupancy;
    this.memory = memory;
    shape = new Shape(grid.box(), 0, averager.varies());
    freeTop = grid.axis(2).slabs().getFirst().low() != Slab.End.OPEN;
  }

  Averager.Symmetry symmetry() {
    return averager.symmetry();
  }

  /** Allocates a field that {@link #fill} will compute from each cell of a stagger. */
  Field add(String name, Stagger stagger, ToDoubleFunction<BackusCell> value) {
    return hold(memory.allocate(name, shape), stagger, value);
  }

  /** The same, for a field that kernels read so many points away. */
  Field add(String name, Stagger stagger, int halo, ToDoubleFunction<BackusCell> value) {
    return hold(
        memory.allocate(name, new Shape(shape.box(), halo, shape.varies())), stagger, value);
  }

  /** Allocates a modulus, which counts as much as its wavefield occupies the cell. */
  Field modulus(String name, Stagger stagger, ToDoubleFunction<BackusCell> value) {
    return add(
        name, stagger, cell -> occupancy.ofModulus(cell.intoSolid()) * value.applyAsDouble(cell));
  }

  /** The buoyancy, times a scale, at the points of each velocity. */
  List<Expr> buoyancy(double scale) {
    if (!averager.hasSmoothDensity() || shape.varies().size() < 3) {
      return List.of(buoyancy(0, scale), buoyancy(1, scale), buoyancy(2, scale));
    }
    // One field serves both horizontal axes.
    Field half = add("buoyancy.xy", Stagger.NORMAL, 1, cell -> scale / 2 * cell.buoyancy(0));
    return List.of(
        half.plus(half.shifted(Axis.X, -1)),
        half.plus(half.shifted(Axis.Y, -1)),
        buoyancy(2, scale));
  }

  private Field buoyancy(int axis, double scale) {
    return add(
        "buoyancy." + "xyz".charAt(axis),
        FieldComponent.velocity(axis).stagger(),
        cell -> scale * occupancy.ofBuoyancy(cell.intoSolid()) * cell.buoyancy(axis));
  }

  private Field hold(Field field, Stagger stagger, ToDoubleFunction<BackusCell> value) {
    entries.computeIfAbsent(stagger, _ -> new ArrayList<>()).add(new Entry(field, value));
    return field;
  }

  /** The fields at the points of a stagger. */
  public List<Field> at(Stagger stagger) {
    return entries.getOrDefault(stagger, List.of()).stream().map(Entry::field).toList();
  }

  /** Fills the fields, which hold this window of the grid. Each thread takes a strip along y. */
  public void fill(Averager from, Box window, int threads) {
    int rows = window.size(Axis.Y);
    int strips = shape.varies().contains(Axis.Y) ? Math.clamp(rows / STRIP_ROWS, 1, threads) : 1;
    IntStream.range(0, strips)
        .parallel()
        .forEach(strip ->
            fill(
                from,
                window.with(
                    Axis.Y,
                    window.y0() + rows * strip / strips,
                    window.y0() + rows * (strip + 1) / strips)));
  }

  private void fill(Averager from, Box window) {
    Box level = new Shape(window, 0, shape.varies()).box().with(Axis.Z, 0, 1);
    int most = entries.values().stream().mapToInt(List::size).max().orElse(0);
    float[][] planes = new float[most][Math.toIntExact(level.points())];
    from.sweep(
        entries.keySet(),
        window,
        (stagger, z, cells) -> {
          if (freeTop && z == 0 && (stagger == Stagger.XZ || stagger == Stagger.YZ)) {
            return; // No rigidity, so no shear stress on the free surface.
          }
          Entry[] wanted = entries.getOrDefault(stagger, List.of()).toArray(Entry[]::new);
          for (int n = 0; n < planes[0].length; n++) {
            BackusCell cell = cells.apply(n);
            for (int e = 0; e < wanted.length; e++) {
              planes[e][n] =
                  cell.isRepeat() ? planes[e][n - 1] : (float) wanted[e].value.applyAsDouble(cell);
            }
          }
          for (int e = 0; e < wanted.length; e++) {
            wanted[e].field.write(level.with(Axis.Z, z, z + 1), planes[e]);
          }
        });
  }
}
