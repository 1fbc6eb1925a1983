package org.stoneley.propagation.internal.sem.mesh;

/**
 * An absorbing layer: a few rings of elements that are stretched ever more along its normal, and
 * that damp the waves which are short for them. Its far end is held still.
 *
 * <p>The stretch is real, so these are ordinary elements of the same ground, and a static field is
 * that of a very large box. The damping only ever takes energy, whatever the medium.
 */
public final class SupergridLayer {
  /**
   * An element's place in a layer, along one of its reference axes.
   *
   * @param ring 0 beside the box
   * @param sign 1 if the reference coordinate rises outward, and -1 if it falls
   */
  public record Ring(SupergridLayer layer, int ring, int sign) {
    /**
     * The force on node i of a line across the layer, for a fast motion of node l, over the line's
     * modulus and area. It is in 1/m, symmetric, and has no negative eigenvalue.
     */
    public double damping(int i, int l) {
      int last = layer.basis.degree();
      return sign > 0 ? layer.damping[ring][i][l] : layer.damping[ring][last - i][last - l];
    }

    /** Whether the nodes with this index along the axis are on the layer's far end. */
    public boolean isHeld(int index) {
      return ring == layer.rings() - 1 && index == (sign > 0 ? layer.basis.degree() : 0);
    }
  }

  /** For each ring, its nodes' distances from the box in metres, and its {@link Ring#damping}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Profile(double[][] distances, double[][][] damping) {}

  private final GllBasis basis;
  private final double[][] distances;
  private final double[][][] damping;

  /** Takes over each ring's distances of its nodes from the box, and its {@link Ring#damping}. */
  public SupergridLayer(GllBasis basis, double[][] distances, double[][][] damping) {
    this.basis = basis;
    this.distances = distances;
    this.damping = damping;
  }

  public Profile profile() {
    return new Profile(distances, damping);
  }

  public int rings() {
    return distances.length;
  }

  public double thickness() {
    return distances[rings() - 1][basis.degree()];
  }

  /** The metres from the box to a place that is so many rings out, which need not be whole. */
  public double distance(double rings) {
    int ring = Math.clamp((long) Math.floor(rings), 0, rings() - 1);
    double[] weights = basis.values(2 * (rings - ring) - 1);
    double distance = 0;
    for (int l = 0; l < weights.length; l++) {
      distance += weights[l] * distances[ring][l];
    }
    return distance;
  }
}
