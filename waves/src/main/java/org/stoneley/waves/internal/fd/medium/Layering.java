package org.stoneley.waves.internal.fd.medium;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Plane;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.signal.SmoothStep;

/**
 * How a grid of one spacing meets a model's interfaces. A strong level one is a break: a slab ends
 * there, and it cuts no cell. The others are averaged.
 *
 * @param breaks the indices of the interfaces that are breaks, from the top down
 * @param depths their depths
 * @param slabs the materials between them
 * @param level the largest jump at an averaged interface that is level
 * @param dipping the largest at one that dips
 * @param slant the largest {@code sin(2 dip)} of an averaged interface
 * @param speedUp the factor by which averaging can raise a speed
 */
public record Layering(
    List<Integer> breaks,
    List<Double> depths,
    List<Extremes> slabs,
    Contrast level,
    Contrast dipping,
    double slant,
    double speedUp) {
  /** Weaker jumps are averaged, which costs them little, while a break costs time steps. */
  private static final double WEAKEST_BREAK = 0.1;

  /** What a gridded model is taken to have: dips of about 9 degrees. */
  private static final double GENTLE_SLANT = 0.3;

  /** The layering of a gridded model, which has no breaks. */
  public static Layering of(GriddedModel model, Extremes extremes, Contrast roughness) {
    boolean level = model.count(0) == 1 && model.count(1) == 1;
    // Beside the clamp on speed, a face's density may dip below its neighbours'.
    double dip = Math.min(SmoothStep.LARGEST_DIP, SmoothStep.OVERSHOOT * roughness.density());
    return new Layering(
        List.of(),
        List.of(),
        List.of(extremes),
        level ? roughness : Contrast.NONE,
        level ? Contrast.NONE : roughness,
        level ? 0 : GENTLE_SLANT,
        GridAverager.SPEED_UP / Math.sqrt(1 - dip));
  }

  /** Chooses breaks, strongest first, where no slab gets so thin that it would cut the step. */
  public static Layering of(LayeredModel model, Domain domain, double spacing, boolean mayBreak) {
    List<Plane> planes = model.planes();
    List<Contrast> jumps =
        IntStream.range(0, planes.size()).mapToObj(i -> Strata.contrastAt(model, i)).toList();
    TreeSet<Integer> breaks = new TreeSet<>();
    IntStream.range(0, mayBreak ? planes.size() : 0)
        .filter(i -> planes.get(i).isHorizontal() && jumps.get(i).largest() > WEAKEST_BREAK)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -jumps.get(i).largest()))
        .forEachOrdered(i -> {
          Integer above = breaks.lower(i);
          Integer below = breaks.higher(i);
          int top = above == null ? -1 : above;
          boolean fitsAbove =
              (above == null && !domain.freeTop()) || fits(model, domain, top, i, spacing);
          if (fitsAbove && (below == null || fits(model, domain, i, below, spacing))) {
            breaks.add(i);
          }
        });
    Contrast level = Contrast.NONE;
    Contrast dipping = Contrast.NONE;
    double slant = 0;
    for (int i = 0; i < planes.size(); i++) {
      if (!planes.get(i).isHorizontal()) {
        dipping = dipping.max(jumps.get(i));
        double z = planes.get(i).normal().z();
        slant = Math.max(slant, 2 * z * Math.sqrt(1 - z * z));
      } else if (!breaks.contains(i)) {
        level = level.max(jumps.get(i));
      }
    }
    List<Extremes> slabs = new ArrayList<>();
    int above = -1;
    for (int below : breaks) {
      slabs.add(between(model, above, below));
      above = below;
    }
    slabs.add(between(model, above, planes.size()));
    return new Layering(
        List.copyOf(breaks),
        breaks.stream().map(i -> planes.get(i).point().z()).toList(),
        slabs,
        level,
        dipping,
        slant,
        level.max(dipping).speedUp());
  }

  private static boolean fits(
      LayeredModel model, Domain domain, int above, int below, double spacing) {
    double top = above < 0 ? domain.low().z() : model.planes().get(above).point().z();
    double thickness = model.planes().get(below).point().z() - top;
    double speed = between(model, above, below).fastest() / Extremes.of(model).fastest();
    return thickness >= spacing * Math.max(0.4, 1.8 * speed);
  }

  /** The materials between two interfaces. A dipping one may bring any layer there. */
  private static Extremes between(LayeredModel model, int above, int below) {
    boolean level = model.planes().stream().allMatch(Plane::isHorizontal);
    return Extremes.of(level ? model.layers().subList(above + 1, below + 1) : model.layers());
  }

  /** The largest jump that is averaged. */
  public Contrast averaged() {
    return level.max(dipping);
  }

  /** No cell of this slab is faster. */
  public double speedLimit(int slab) {
    return speedUp * slabs.get(slab).fastest();
  }
}
