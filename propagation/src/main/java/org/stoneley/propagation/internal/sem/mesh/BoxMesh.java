package org.stoneley.propagation.internal.sem.mesh;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.fd.plan.Form;

/**
 * The spectral-element mesh of a box: layers of hexahedra over a rectangle, stretched between the
 * surfaces that they follow.
 */
public final class BoxMesh implements HexMesh {
  /** The depth of a surface under each x and y. */
  public record Level(DoubleBinaryOperator depth, boolean isFlat) {
    public static Level flat(double z) {
      return new Level((_, _) -> z, true);
    }
  }

  /**
   * One element layer, which reaches between two fractions of the way from one level to another.
   *
   * @param ring its place in an absorbing layer. It then lies outside the level {@code top}
   */
  public record Tier(
      Level top,
      Level bottom,
      double from,
      double to,
      DoublingLayers.Kind kind,
      RegionMaterial filling,
      SupergridLayer.@Nullable Ring ring) {
    public Tier(
        Level top,
        Level bottom,
        double from,
        double to,
        DoublingLayers.Kind kind,
        RegionMaterial filling) {
      this(top, bottom, from, to, kind, filling, null);
    }

    public static Tier absorbing(Level face, SupergridLayer.Ring ring, RegionMaterial filling) {
      return new Tier(face, face, 0, 1, DoublingLayers.Kind.PLAIN, filling, ring);
    }
  }

  /** The cells along x or y: those between some edges, and an absorbing layer at each end. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Span(double[] edges, @Nullable SupergridLayer layer) {
    /** Equal cells, and no layers. */
    public Span(double start, double size, int count) {
      this(IntStream.rangeClosed(0, count).mapToDouble(n -> start + n * size).toArray(), null);
    }

    /** The one cell across a 2D mesh. */
    public static Span section() {
      return new Span(new double[] {-HALF_BREADTH, HALF_BREADTH}, null);
    }

    public int count() {
      return edges.length - 1 + 2 * rings();
    }

    public int rings() {
      return layer == null ? 0 : layer.rings();
    }

    /** The coordinate so many cells from the start. */
    public double at(double cells) {
      double inner = cells - rings();
      int last = edges.length - 1;
      if (layer != null && (inner < 0 || inner > last)) {
        return inner < 0
            ? edges[0] - layer.distance(-inner)
            : edges[last] + layer.distance(inner - last);
      }
      int cell = Math.clamp((long) inner, 0, last - 1);
      return edges[cell] + (inner - cell) * (edges[cell + 1] - edges[cell]);
    }

    private SupergridLayer.@Nullable Ring ring(int cell) {
      int beyond = cell + rings() - count();
      if (layer == null || (cell >= rings() && beyond < 0)) {
        return null;
      }
      return beyond < 0
          ? new SupergridLayer.Ring(layer, rings() - 1 - cell, -1)
          : new SupergridLayer.Ring(layer, beyond, 1);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Piece(int element, int elementLayer, int[] corners) {}

  private final List<Integer> axes;
  private final Span x;
  private final Span y;
  private final List<Tier> tiers;
  private final DoublingLayers elementLayers;

  /**
   * Callers ask about one element many times. Threads may race here, since a piece never changes.
   */
  private final @Nullable Piece[] latest = new Piece[509];

  public BoxMesh(Span x, Span y, List<Tier> tiers) {
    this(ALL_AXES, x, y, tiers);
  }

  /** If y is not among the axes, its span is {@link Span#section}. */
  public BoxMesh(List<Integer> axes, Span x, Span y, List<Tier> tiers) {
    this.axes = axes;
    this.x = x;
    this.y = y;
    this.tiers = List.copyOf(tiers);
    elementLayers =
        new DoublingLayers(
            new int[] {x.count(), y.count()},
            new int[] {x.rings(), y.rings()},
            tiers.stream().map(Tier::kind).toList());
  }

  /** The unit cube, with so many elements along each side. */
  public static BoxMesh cube(int side, RegionMaterial filling) {
    Span span = new Span(0, 1.0 / side, side);
    return new BoxMesh(
        span,
        span,
        IntStream.range(0, side)
            .mapToObj(n ->
                new Tier(
                    Level.flat(0),
                    Level.flat(1),
                    (double) n / side,
                    (n + 1.0) / side,
                    DoublingLayers.Kind.PLAIN,
                    filling))
            .toList());
  }

  /** The same elements, with each region's material replaced. */
  public BoxMesh withFillings(UnaryOperator<RegionMaterial> replaced) {
    return new BoxMesh(
        axes,
        x,
        y,
        tiers.stream()
            .map(t ->
                new Tier(t.top, t.bottom, t.from, t.to, t.kind, replaced.apply(t.filling), t.ring))
            .toList());
  }

  /** The number of elements, even if they are too many to number. */
  public long count() {
    return elementLayers.elements();
  }

  @Override
  public int elements() {
    return Math.toIntExact(count());
  }

  @Override
  public List<Integer> fieldAxes() {
    return axes;
  }

  @Override
  public int vertex(int element, int corner) {
    int[] at = piece(element).corners;
    return (at[3 * corner + 2] * (y.count() + 1) + at[3 * corner + 1]) * (x.count() + 1)
        + at[3 * corner];
  }

  @Override
  public Vec3 position(int element, Vec3 reference) {
    Piece piece = piece(element);
    Vec3 place = DoublingLayers.place(piece.corners, piece.elementLayer, reference);
    ColumnMap line = through(piece, place);
    SupergridLayer.Ring ring = tiers.get(piece.elementLayer).ring;
    if (ring == null) {
      return line.at(place.z());
    }
    double out = ring.layer().distance(ring.ring() + (ring.sign() > 0 ? place.z() : 1 - place.z()));
    return line.top().plus(new Vec3(0, 0, ring.sign() * out));
  }

  @Override
  public Vec3[] nodes(int element, GllBasis basis) {
    Piece piece = piece(element);
    Tier tier = tiers.get(piece.elementLayer);
    return tier.kind == DoublingLayers.Kind.PLAIN && tier.ring == null
        ? ColumnMap.nodes(piece.corners, piece.elementLayer, basis, place -> through(piece, place))
        : HexMesh.super.nodes(element, basis);
  }

  @Override
  public SupergridLayer.@Nullable Ring ring(int element, int axis) {
    Piece piece = piece(element);
    return axis == 2
        ? tiers.get(piece.elementLayer).ring
        : (axis == 0 ? x : y).ring(piece.corners[axis]);
  }

  @Override
  public Form form(int element) {
    Tier tier = tiers.get(elementLayers.layerOf(element));
    if (tier.kind != DoublingLayers.Kind.PLAIN) {
      return Form.CURVED;
    }
    if (!tier.top.isFlat || !tier.bottom.isFlat) {
      return Form.COLUMN;
    }
    return stretched(element) == 0 ? Form.BRICK : Form.GRADED;
  }

  @Override
  public RegionMaterial filling(int element) {
    return tiers.get(elementLayers.layerOf(element)).filling;
  }

  private ColumnMap through(Piece piece, Vec3 place) {
    Tier tier = tiers.get(piece.elementLayer);
    double north = x.at(place.x());
    double east = y.at(place.y());
    double top = tier.top.depth.applyAsDouble(north, east);
    double thickness = tier.bottom.depth.applyAsDouble(north, east) - top;
    return new ColumnMap(new Vec3(north, east, top), new Vec3(0, 0, thickness), tier.from, tier.to);
  }

  private Piece piece(int element) {
    Piece piece = latest[element % latest.length];
    if (piece == null || piece.element != element) {
      piece = new Piece(element, elementLayers.layerOf(element), elementLayers.corners(element));
      latest[element % latest.length] = piece;
    }
    return piece;
  }
}
