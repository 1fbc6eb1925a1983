package org.stoneley.propagation.internal.problem;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.stoneley.base.Surface;
import org.stoneley.earth.internal.GridLayers;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.formats.BadInputException;

/**
 * The uniform layers that a grid samples so finely that they may stand for it. Their planes run on
 * outside the box.
 *
 * @param misfit what it costs to take the grid's ramps for jumps
 */
public record SampledLayers(LayeredModel model, double misfit) {
  /** A jump of size J in place of a ramp costs this times J² for each radian of the ramp. */
  public static final double RAMP_MISFIT = 0.25;

  /** The share of the tolerance for that. No check can see it, since all passes share it. */
  private static final double RAMP_SHARE = 0.5;

  /** The radians of the thickest ramp that is taken for a jump, over the tolerance. */
  private static final double THICKEST_RAMP = 8;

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

  /** A problem whose grid a plan has taken for layers, with those in its place. */
  public static Problem taken(Problem problem) {
    return problem.withModel(
        ((GriddedModel) problem.model())
            .interfaces()
            .layers()
            .orElseThrow(() -> new BadInputException("the grid does not sample uniform layers."))
            .model());
  }

  public static boolean dips(LayeredModel model) {
    return !model.interfaces().stream().allMatch(Surface::isHorizontal);
  }

  /** The largest square of 1 - min / max of the slowest speed across a ramp. */
  private static double squaredJump(List<Material> layers) {
    return IntStream.range(1, layers.size())
        .filter(n -> layers.get(n).isFluid() == layers.get(n - 1).isFluid())
        .mapToDouble(n -> slowest(layers.get(n)) / slowest(layers.get(n - 1)))
        .map(ratio -> StrictMath.pow(1 - Math.min(ratio, 1 / ratio), 2))
        .max()
        .orElse(0);
  }

  private static double slowest(LayeredModel model) {
    return model.layers().stream().mapToDouble(SampledLayers::slowest).min().orElseThrow();
  }

  private static double slowest(Material material) {
    return material.isFluid() ? material.vp() : material.vs();
  }
}
