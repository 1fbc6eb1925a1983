package org.stoneley.earth.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Plane;
import org.stoneley.base.SplineSurface;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;

/**
 * The sharp interfaces of a gridded model, which mean the same in every method.
 *
 * <p>Between a fluid sample and a solid one the boundary is sharp, and halfway. Where the grid is
 * one fluid over one solid, the boundary is the {@linkplain #seabed() seabed}. In any other
 * arrangement a position is on the side of its nearest sample. A position on the boundary belongs
 * to the side below.
 *
 * <p>It takes one pass over {@code vs}, if there are both sides, and keeps a few numbers a column.
 */
public final class GridInterfaces {
  /** The least relative change that counts as a jump. */
  private static final double LEAST_JUMP = 0.02;

  /** A jump is this many times the change over the next gap, above or below. */
  private static final double SHARPNESS = 3;

  /**
   * A jump between two adjacent depths in every column.
   *
   * @param depth halfway between the two samples
   * @param size the largest of 1 - min / max in vp, vs and density, in the column where that is
   *     least. It is 1 between a fluid and a solid, which is the only jump that is not linear
   *     between the two samples
   */
  public record LevelJump(double depth, double size) {}

  /** The same across any axis, at a coordinate along it. */
  public record Jump(double at, double size) {}

  private final GriddedModel grid;
  private final int nx;
  private final int ny;
  private final int nz;
  private final boolean mixed;

  /** For each column, y fastest, the indices at which a solid run or a fluid run starts in turn. */
  private final int[][] turns;

  private final @Nullable Surface seabed;

  /** The nearest column that has a solid sample, and then the nearest that has a fluid one. */
  private final int[][] donors;

  private final Map<Integer, List<Jump>> jumps = new HashMap<>();
  private boolean soughtLayers;
  private @Nullable GridLayers layers;

  GridInterfaces(GriddedModel grid) {
    this.grid = grid;
    Samples vs = grid.vs();
    mixed = vs.min() == 0 && vs.max() > 0;
    nx = mixed ? vs.count(0) : 1;
    ny = mixed ? vs.count(1) : 1;
    nz = vs.count(2);
    turns = new int[nx * ny][];
    Arrays.setAll(turns, n -> turns(vs, n / ny, n % ny));
    seabed = mixed ? findSeabed() : null;
    donors = new int[][] {donors(false), donors(true)};
  }

  /** Whether the grid has both a fluid and a solid. */
  public boolean isMixed() {
    return mixed;
  }

  /**
   * The seabed of a grid that is one fluid over one solid. If a plane parts the fluid samples from
   * the solid ones, it is that {@link Plane}, which runs on outside the grid. Otherwise it is the
   * {@link SplineSurface} through the columns' halfway depths, and lies half a sample outside the
   * grid in a column that is all fluid or all solid.
   */
  public Optional<Surface> seabed() {
    return Optional.ofNullable(seabed);
  }

  public boolean isFluid(Vec3 position) {
    if (seabed != null) {
      return seabed.isBelow(position);
    }
    return runOf(turns[column(position.x(), position.y())], nearest(2, position.z(), nz)) % 2 == 0;
  }

  /** Whether the vertical through a place is solid above its first crossing. */
  public boolean startsSolid(double x, double y) {
    int[] column = turns[column(x, y)];
    return seabed == null && column.length > 0 && column[0] == 0;
  }

  /**
   * The rising depths at which the vertical through a place turns from fluid to solid or back. A
   * seabed's may lie above or below the grid.
   */
  public double[] crossings(double x, double y) {
    return seabed != null
        ? new double[] {seabed.depthAt(new Vec3(x, y, 0))}
        : Arrays.stream(turns[column(x, y)])
            .filter(k -> k > 0)
            .mapToDouble(this::halfway)
            .toArray();
  }

  /**
   * The material of the fluid side or of the solid side at any position, from that side's samples
   * alone. A grid that has only one side gives that one.
   */
  public Material side(Vec3 position, boolean fluid) {
    return grid.side(position, fluid);
  }

  /** The level jumps, from the top down. The first call may take a pass over the grid. */
  public List<LevelJump> levelJumps() {
    return jumps(2).stream().map(jump -> new LevelJump(jump.at, jump.size)).toList();
  }

  /** The jumps across an axis, in rising order. */
  public synchronized List<Jump> jumps(int axis) {
    return jumps.computeIfAbsent(axis, this::findJumps);
  }

  /** The layers that the grid was sampled from, if it was. The first call may take a pass. */
  public synchronized Optional<GridLayers> layers() {
    if (!soughtLayers) {
      layers = GridLayers.of(grid).orElse(null);
      soughtLayers = true;
    }
    return Optional.ofNullable(layers);
  }

  /** One side's nearest sample in the nearest column that has any. */
  Material nearestSample(Vec3 position, boolean fluid) {
    int n = donors[fluid ? 1 : 0][column(position.x(), position.y())];
    int[] column = turns[n];
    int k = nearest(2, position.z(), nz);
    int run = runOf(column, k);
    if ((run % 2 == 0) != fluid) {
      int up = run == 0 ? -1 : column[run - 1] - 1;
      k = run == column.length || (up >= 0 && k - up < column[run] - k) ? up : column[run];
    }
    // Along an axis on which the sides do not change, other properties may.
    return grid.sample(
        nx > 1 ? n / ny : nearest(0, position.x(), Integer.MAX_VALUE),
        ny > 1 ? n % ny : nearest(1, position.y(), Integer.MAX_VALUE),
        nz > 1 ? k : nearest(2, position.z(), Integer.MAX_VALUE));
  }

  private int[] turns(Samples vs, int i, int j) {
    return IntStream.range(0, nz)
        .filter(k -> (vs.get(i, j, k) == 0) != (k == 0 || vs.get(i, j, k - 1) == 0))
        .toArray();
  }

  /** The number of turns down to a sample, which is even in a fluid. */
  private static int runOf(int[] column, int k) {
    int found = Arrays.binarySearch(column, k);
    return found >= 0 ? found + 1 : -found - 1;
  }

  private @Nullable Surface findSeabed() {
    if (Arrays.stream(turns).anyMatch(column -> column.length > 1)) {
      return null;
    }
    int[] floors = Arrays.stream(turns).mapToInt(c -> c.length == 0 ? nz : c[0]).toArray();
    if (Arrays.stream(floors).noneMatch(k -> k > 0 && k < nz)) {
      return null;
    }
    Optional<Plane> plane = StaircasePlane.of(grid, floors, ny, nz);
    if (plane.isPresent()) {
      return plane.get();
    }
    Vec3 origin = grid.origin();
    double[] depths = Arrays.stream(floors).mapToDouble(this::halfway).toArray();
    return new SplineSurface(
        origin.x(), origin.y(), grid.spacing().x(), grid.spacing().y(), nx, ny, depths);
  }

  /** A breadth-first search from all the columns that have one side. */
  private int[] donors(boolean fluid) {
    int[] donor = new int[turns.length];
    Queue<Integer> front = new ArrayDeque<>();
    for (int n = 0; n < donor.length; n++) {
      int[] column = turns[n];
      boolean has = fluid ? column.length != 1 || column[0] > 0 : column.length > 0;
      donor[n] = has ? n : -1;
      if (has) {
        front.add(n);
      }
    }
    while (!front.isEmpty()) {
      int n = front.remove();
      for (int next :
          new int[] {n - ny, n + ny, n % ny > 0 ? n - 1 : n, (n + 1) % ny > 0 ? n + 1 : n}) {
        if (next >= 0 && next < donor.length && donor[next] < 0) {
          donor[next] = donor[n];
          front.add(next);
        }
      }
    }
    return donor;
  }

  private List<Jump> findJumps(int axis) {
    int count = grid.count(axis);
    int slow = axis == 0 ? 1 : 0;
    int fast = axis == 2 ? 1 : 2;
    int across = grid.count(fast);
    int lines = grid.count(slow) * across;
    double[] sizes = new double[count];
    Arrays.fill(sizes, 1);
    List<Integer> candidates = new ArrayList<>(IntStream.range(1, count).boxed().toList());
    int[] line = new int[3];
    for (int n = 0; n < lines && !candidates.isEmpty(); n++) {
      line[slow] = n / across;
      line[fast] = n % across;
      for (int k : candidates) {
        double change = change(line, axis, k);
        double beside =
            Math.min(
                k > 1 ? change(line, axis, k - 1) : 1,
                k + 1 < count ? change(line, axis, k + 1) : 1);
        sizes[k] = change == 1 || change > SHARPNESS * beside ? Math.min(sizes[k], change) : 0;
      }
      candidates.removeIf(k -> sizes[k] < LEAST_JUMP);
    }
    return candidates.stream()
        .map(
            k -> new Jump(grid.origin().get(axis) + (k - 0.5) * grid.spacing().get(axis), sizes[k]))
        .toList();
  }

  /** The largest relative change from sample k - 1 of a line along an axis to sample k. */
  private double change(int[] line, int axis, int k) {
    double largest = 0;
    for (Samples property : List.of(grid.vp(), grid.vs(), grid.density())) {
      line[axis] = k - 1;
      double a = property.get(line[0], line[1], line[2]);
      line[axis] = k;
      double b = property.get(line[0], line[1], line[2]);
      largest = a == b ? largest : Math.max(largest, 1 - Math.min(a, b) / Math.max(a, b));
    }
    return largest;
  }

  private int column(double x, double y) {
    return nearest(0, x, nx) * ny + nearest(1, y, ny);
  }

  private int nearest(int axis, double coordinate, int count) {
    double index = (coordinate - grid.origin().get(axis)) / grid.spacing().get(axis);
    return Math.clamp(Math.round(index), 0, count - 1);
  }

  /** The depth halfway between samples k - 1 and k. */
  private double halfway(int k) {
    return grid.origin().z() + (k - 0.5) * grid.spacing().z();
  }
}
