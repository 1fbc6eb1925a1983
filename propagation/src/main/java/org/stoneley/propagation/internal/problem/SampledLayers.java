package org.stoneley.propagation.internal.problem;

import java.util.List;
import java.util.Optional;
import org.stoneley.base.Surface;
import org.stoneley.earth.internal.GridLayers;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;

/**
 * The uniform layers that a grid samples so finely that they may stand for it. Their planes run on
 * outside the box.
 *
 * @param misfit what it costs to take the grid's ramps for jumps
 */
public record SampledLayers(LayeredModel model, double misfit) {
  /** A jump of size J in place of a ramp costs this times J² for each radian of the ramp. */
  public static final double RAMP_MISFIT = 0.25;

  /** The share of the tolerance for that. All passes share it, so the check adds it as it is. */
  private static final double RAMP_SHARE = 0.5;

  /** The radians of the thickest ramp that is taken for a jump, over the tolerance. */
  private static final double THICKEST_RAMP = 12;

  /** Finds them, for a band about an angular frequency. A dipping plane would cut a free top. */
  public static Optional<SampledLayers> of(Problem problem, double frequency, double tolerance) {
    GridLayers found =
        problem.model() instanceof GriddedModel grid
            ? grid.interfaces().layers().orElse(null)
            : null;
    if (found == null || (problem.domain().freeTop() && dips(found.model()))) {
      return Optional.empty();
    }
    double radians = found.ramp() * frequency / slowest(found.model());
    double misfit = RAMP_MISFIT * radians * squaredJump(found.model().layers());
    return Optional.of(new SampledLayers(found.model(), misfit))
        .filter(_ -> radians <= THICKEST_RAMP * tolerance && misfit <= RAMP_SHARE * tolerance);
  }

  public static boolean dips(LayeredModel model) {
    return !model.interfaces().stream().allMatch(Surface::isHorizontal);
  }

  /**
   * The largest product of two jumps across a ramp. That of the modulus moves the plane off the
   * ramp's middle, and that of the speed or the density then shifts the waves.
   */
  private static double squaredJump(List<Material> layers) {
    double largest = 0;
    for (int n = 1; n < layers.size(); n++) {
      Material above = layers.get(n - 1);
      Material below = layers.get(n);
      if (above.isFluid() == below.isFluid()) {
        double speeds = slowest(below) / slowest(above);
        double densities = below.density() / above.density();
        double shift = jump(speeds * Math.sqrt(densities));
        largest = Math.max(largest, shift * Math.max(jump(speeds), jump(densities)));
      }
    }
    return largest;
  }

  private static double jump(double ratio) {
    return 1 - Math.min(ratio, 1 / ratio);
  }

  private static double slowest(LayeredModel model) {
    return model.layers().stream().mapToDouble(SampledLayers::slowest).min().orElseThrow();
  }

  private static double slowest(Material material) {
    return material.isFluid() ? material.vp() : material.vs();
  }
}
