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

  /**
   * A ramp of variance σ² weakens a reflection by 2 k² σ². Over a Gaussian band, and with σ² a
   * sixth of its squared thickness, that is this for each squared radian.
   */
  private static final double SMOOTHING = 0.58;

  /** The share of the tolerance for both. All passes share it, so the check adds it as it is. */
  public static final double RAMP_SHARE = 0.5;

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
    List<Material> layers = found.model().layers();
    double misfit =
        IntStream.range(1, layers.size())
            .mapToDouble(n -> misfit(layers.get(n - 1), layers.get(n), radians))
            .max()
            .orElse(0);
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

  /**
   * The misfit of a jump in place of a ramp so many radians thick. The modulus moves the plane off
   * the ramp's middle, and the speed or the density then shifts the waves. A jump also reflects
   * short waves that the ramp lets through.
   */
  private static double misfit(Material above, Material below, double radians) {
    if (above.isFluid() != below.isFluid()) {
      return 0;
    }
    double speeds = slowest(below) / slowest(above);
    double densities = below.density() / above.density();
    double shift = jump(speeds * Math.sqrt(densities)) * Math.max(jump(speeds), jump(densities));
    return radians * (RAMP_MISFIT * shift + SMOOTHING * radians * reflection(above, below));
  }

  /**
   * The misfit of ending a grid's slabs in the middle of a level ramp, for each squared radian a
   * second. The cells on each side keep the ramp's mass and compliance, but not where they lie, so
   * a third of the smoothing is lost at any spacing above the thickness.
   */
  public static double misfitOfBreak(Material above, Material below, double thickness) {
    double squaredSeconds = thickness * thickness / (slowest(above) * slowest(below));
    return SMOOTHING / 3 * squaredSeconds * reflection(above, below);
  }

  private static double reflection(Material above, Material below) {
    double impedances = slowest(below) * below.density() / (slowest(above) * above.density());
    return Math.abs(impedances - 1) / (impedances + 1);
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
