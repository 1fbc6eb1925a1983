package org.stoneley.propagation.internal.sem.mesh;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.fd.plan.Form;

/**
 * A ball as six gnomonic chunks of element layers around a rounded cube (Ronchi, Iacono and
 * Paolucci 1996).
 *
 * <p>Two chunks must halve their shared edge in the same element layer. So a doubling takes three
 * element layers, one for each axis of the cube, and each leaves the two chunks across that axis
 * plain.
 */
public final class CubedSphere implements HexMesh {
  /** What a plain element layer halves. */
  public static final int NO_AXIS = -1;

  /** How far the central cube is blown up towards a ball. More would flatten its corners. */
  private static final double ROUNDING = 0.4;

  /**
   * One element layer, between two fractions of the way from one radius down to another. Where the
   * lower is 0, it stands for the surface of the central cube.
   */
  public record Tier(
      double top, double bottom, double from, double to, int halved, RegionMaterial filling) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Piece(int element, int chunk, int elementLayer, int[] corners) {}

  private final int side;
  private final int cubeSide;
  private final double cube;
  private final List<Tier> tiers;
  private final DoublingLayers[] chunks = new DoublingLayers[6];
  private final long[] starts = new long[7];

  /**
   * Callers ask about one element many times. Threads may race here, since a piece never changes.
   */
  private final @Nullable Piece[] latest = new Piece[509];

  /**
   * Takes the element layers from the top down.
   *
   * @param side the elements along a chunk's edge at the top. After each halving it must stay even
   * @param cube the distance from the centre to the middle of the central cube's faces
   */
  public CubedSphere(int side, List<Tier> tiers, double cube) {
    this.side = side;
    this.cube = cube;
    this.tiers = List.copyOf(tiers);
    cubeSide = side >> tiers.stream().filter(tier -> tier.halved == 0).count();
    for (int chunk = 0; chunk < 6; chunk++) {
      int own = chunk;
      chunks[chunk] =
          new DoublingLayers(
              side, side, tiers.stream().map(tier -> kind(own, tier.halved)).toList());
      starts[chunk + 1] = starts[chunk] + chunks[chunk].elements();
    }
  }

  /** The distance to the central cube's corners, over that to the middle of its faces. */
  public static double cornerRatio() {
    return rounded(new Vec3(1, 1, 1)).length();
  }

  /** The number of elements, even if they are too many to number. */
  public long count() {
    return starts[6] + (long) cubeSide * cubeSide * cubeSide;
  }

  @Override
  public int elements() {
    return Math.toIntExact(count());
  }

  @Override
  public int vertex(int element, int corner) {
    int[] at = new int[3];
    int level = 2 * tiers.size();
    if (element < starts[6]) {
      Piece piece = piece(element);
      at[piece.chunk / 2] = piece.chunk % 2 * side;
      at[axis(piece.chunk, 0)] = piece.corners[3 * corner];
      at[axis(piece.chunk, 1)] = piece.corners[3 * corner + 1];
      level = piece.corners[3 * corner + 2];
    } else {
      Arrays.setAll(at, d -> (cell(element, d) + (corner >> d & 1)) * (side / cubeSide));
    }
    int row = side + 1;
    for (int d = 0; d < 3; d++) {
      if (at[d] % side == 0) {
        return ((6 * level + 2 * d + at[d] / side) * row + at[(d + 1) % 3]) * row + at[(d + 2) % 3];
      }
    }
    Arrays.setAll(at, d -> at[d] / (side / cubeSide));
    return 6 * (level + 1) * row * row + at[0] + cubeSide * (at[1] + cubeSide * at[2]);
  }

  @Override
  public Vec3 position(int element, Vec3 reference) {
    if (element >= starts[6]) {
      double[] at = new double[3];
      Arrays.setAll(at, d -> (2 * cell(element, d) + 1 + reference.get(d)) / cubeSide - 1);
      return rounded(Vec3.of(at)).times(cube);
    }
    Piece piece = piece(element);
    Vec3 place = DoublingLayers.place(piece.corners, piece.elementLayer, reference);
    return through(piece, place).at(place.z());
  }

  @Override
  public Vec3[] nodes(int element, GllBasis basis) {
    if (element < starts[6]) {
      Piece piece = piece(element);
      if (kind(piece.chunk, tiers.get(piece.elementLayer).halved) == DoublingLayers.Kind.PLAIN) {
        return ColumnMap.nodes(
            piece.corners, piece.elementLayer, basis, place -> through(piece, place));
      }
    }
    return HexMesh.super.nodes(element, basis);
  }

  @Override
  public Form form(int element) {
    return Form.CURVED;
  }

  @Override
  public RegionMaterial filling(int element) {
    return (element < starts[6] ? tiers.get(piece(element).elementLayer) : tiers.getLast()).filling;
  }

  private ColumnMap through(Piece piece, Vec3 place) {
    Tier tier = tiers.get(piece.elementLayer);
    double[] at = new double[3];
    double[] ray = new double[3];
    at[piece.chunk / 2] = 2 * (piece.chunk % 2) - 1;
    ray[piece.chunk / 2] = at[piece.chunk / 2];
    for (int local = 0; local < 2; local++) {
      int d = axis(piece.chunk, local);
      at[d] = 2 * place.get(local) / side - 1;
      ray[d] = StrictMath.tan(Math.PI / 4 * at[d]);
    }
    Vec3 up = Vec3.of(ray).unit();
    Vec3 top = up.times(tier.top);
    Vec3 bottom = tier.bottom > 0 ? up.times(tier.bottom) : rounded(Vec3.of(at)).times(cube);
    return new ColumnMap(top, bottom.minus(top), tier.from, tier.to);
  }

  /** The cube's axis along a chunk's own x or y. Their order makes z point down in every chunk. */
  private static int axis(int chunk, int local) {
    return (chunk / 2 + 1 + (local ^ (chunk % 2))) % 3;
  }

  private static DoublingLayers.Kind kind(int chunk, int halved) {
    if (halved == axis(chunk, 0)) {
      return DoublingLayers.Kind.HALVE_X;
    }
    return halved == axis(chunk, 1) ? DoublingLayers.Kind.HALVE_Y : DoublingLayers.Kind.PLAIN;
  }

  private int cell(int element, int axis) {
    int local = (int) (element - starts[6]);
    return (axis == 0 ? local : axis == 1 ? local / cubeSide : local / cubeSide / cubeSide)
        % cubeSide;
  }

  private static Vec3 rounded(Vec3 at) {
    double[] moved = new double[3];
    for (int d = 0; d < 3; d++) {
      double a = at.get((d + 1) % 3) * at.get((d + 1) % 3);
      double b = at.get((d + 2) % 3) * at.get((d + 2) % 3);
      moved[d] = at.get(d) * (1 - ROUNDING + ROUNDING * Math.sqrt(1 - a / 2 - b / 2 + a * b / 3));
    }
    return Vec3.of(moved);
  }

  private Piece piece(int element) {
    Piece piece = latest[element % latest.length];
    if (piece == null || piece.element != element) {
      int chunk = 0;
      while (element >= starts[chunk + 1]) {
        chunk++;
      }
      int local = (int) (element - starts[chunk]);
      piece = new Piece(element, chunk, chunks[chunk].layerOf(local), chunks[chunk].corners(local));
      latest[element % latest.length] = piece;
    }
    return piece;
  }
}
