package org.stoneley.propagation.internal.fd.grid;

/**
 * A run of finite-difference cells with one spacing along an axis, between absorbing ends, a free
 * surface or interfaces.
 *
 * @param start the place of its first face, in metres
 * @param spacing the distance between its inner points
 */
public record Slab(double start, double spacing, int cells, End low, End high) {
  /** How a slab ends. */
  public enum End {
    /** Behind an absorbing layer, where the stencil runs into zeros. */
    OPEN,
    /** At a solid's free surface or an interface, with a {@link SbpClosure}. */
    CLOSED,
    /** At a fluid's free surface, which reflects as an image does. Only a low end can. */
    MIRROR
  }

  /** Even cells between two absorbing ends. */
  public static Slab open(double start, double spacing, int cells) {
    return new Slab(start, spacing, cells, End.OPEN, End.OPEN);
  }

  /** The fewest cells, no wider than a spacing, that fill a layer down to a closed end. */
  public static int cellsAcross(double thickness, double spacing, End low, int order) {
    return Math.max(
        low == End.CLOSED ? 2 : 1, (int) Math.ceil(thickness / spacing + crowding(low, order)));
  }

  /** So many cells that fill a layer down to a closed end. */
  public static Slab filling(double start, double thickness, int cells, End low, int order) {
    return new Slab(start, thickness / (cells - crowding(low, order)), cells, low, End.CLOSED);
  }

  private static double crowding(End low, int order) {
    return SbpClosure.crowding(order / 2) * (low == End.CLOSED ? 2 : 1);
  }

  /** Cells from an absorbing end down to a closed one. */
  public static Slab endingAt(double end, double spacing, int cells, int order) {
    double length = (cells - SbpClosure.crowding(order / 2)) * spacing;
    return new Slab(end - length, spacing, cells, End.OPEN, End.CLOSED);
  }
}
