package org.stoneley.waves.internal.sem.mesh;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.fd.plan.Form;

/** Courses of elements over a rectangle, stretched between the surfaces that they follow. */
public final class BoxMesh implements HexMesh {
  /** The depth of a surface under each x and y. */
  public record Level(DoubleBinaryOperator depth, boolean isFlat) {
    public static Level flat(double z) {
      return new Level((_, _) -> z, true);
    }
  }

  /** One course, which reaches between two fractions of the way from one level to another. */
  public record Tier(
      Level top, Level bottom, double from, double to, Courses.Course course, Filling filling) {}

  /** Equal cells along x or y. */
  public record Span(double start, double size, int count) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Piece(int element, int course, int[] corners) {}

  private final Span x;
  private final Span y;
  private final List<Tier> tiers;
  private final Courses courses;

  /**
   * Callers ask about one element many times. Threads may race here, since a piece never changes.
   */
  private final @Nullable Piece[] latest = new Piece[509];

  public BoxMesh(Span x, Span y, List<Tier> tiers) {
    this.x = x;
    this.y = y;
    this.tiers = List.copyOf(tiers);
    courses = new Courses(x.count, y.count, tiers.stream().map(Tier::course).toList());
  }

  /** The unit cube, with so many elements along each side. */
  public static BoxMesh cube(int side, Filling filling) {
    Span span = new Span(0, 1.0 / side, side);
    return new BoxMesh(
        span,
        span,
        IntStream.range(0, side)
            .mapToObj(n ->
                new Tier(
                    Level.flat(0),
                    Level.flat(1),
                    n * span.size,
                    (n + 1) * span.size,
                    Courses.Course.PLAIN,
                    filling))
            .toList());
  }

  /** The number of elements, even if they are too many to number. */
  public long count() {
    return courses.elements();
  }

  @Override
  public int elements() {
    return Math.toIntExact(count());
  }

  @Override
  public int vertex(int element, int corner) {
    int[] at = piece(element).corners;
    return (at[3 * corner + 2] * (y.count + 1) + at[3 * corner + 1]) * (x.count + 1)
        + at[3 * corner];
  }

  @Override
  public Vec3 position(int element, Vec3 reference) {
    Piece piece = piece(element);
    Vec3 place = Courses.place(piece.corners, piece.course, reference);
    return through(piece, place).at(place.z());
  }

  @Override
  public Vec3[] nodes(int element, Lobatto basis) {
    Piece piece = piece(element);
    return tiers.get(piece.course).course == Courses.Course.PLAIN
        ? Plumb.nodes(piece.corners, piece.course, basis, place -> through(piece, place))
        : HexMesh.super.nodes(element, basis);
  }

  @Override
  public Form form(int element) {
    Tier tier = tiers.get(courses.courseOf(element));
    if (tier.course != Courses.Course.PLAIN) {
      return Form.CURVED;
    }
    return tier.top.isFlat && tier.bottom.isFlat ? Form.BRICK : Form.COLUMN;
  }

  @Override
  public Filling filling(int element) {
    return tiers.get(courses.courseOf(element)).filling;
  }

  private Plumb through(Piece piece, Vec3 place) {
    Tier tier = tiers.get(piece.course);
    double north = x.start + x.size * place.x();
    double east = y.start + y.size * place.y();
    double top = tier.top.depth.applyAsDouble(north, east);
    double thickness = tier.bottom.depth.applyAsDouble(north, east) - top;
    return new Plumb(new Vec3(north, east, top), new Vec3(0, 0, thickness), tier.from, tier.to);
  }

  private Piece piece(int element) {
    Piece piece = latest[element % latest.length];
    if (piece == null || piece.element != element) {
      piece = new Piece(element, courses.courseOf(element), courses.corners(element));
      latest[element % latest.length] = piece;
    }
    return piece;
  }
}
