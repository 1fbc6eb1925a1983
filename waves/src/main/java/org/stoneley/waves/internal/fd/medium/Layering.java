package org.stoneley.waves.internal.fd.medium;

import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.stoneley.waves.internal.fd.medium.Structure.Jump;
import org.stoneley.waves.internal.problem.Domain;

/**
 * How a grid of one spacing meets a model's interfaces. A strong level one is a break: a slab ends
 * there, and it cuts no cell. The others are averaged.
 *
 * @param breaks the depths of the breaks, from the top down
 * @param slabs the materials between them
 * @param level the largest jump at an averaged interface that is level
 * @param dipping the largest at one that dips
 * @param slant the largest {@code sin(2 dip)} of an averaged interface
 */
public record Layering(
    List<Double> breaks, List<Extremes> slabs, Contrast level, Contrast dipping, double slant) {
  /** Weaker jumps are averaged, which costs them little, while a break costs time steps. */
  private static final double WEAKEST_BREAK = 0.1;

  /** Under this product of slant and jump, the coupling of shear changes no modulus by 1%. */
  private static final double WEAKEST_TILT = 0.05;

  /**
   * Chooses breaks, strongest first, where no slab gets so thin that it would cut the step. A level
   * seabed is always one, since no cell can hold a fluid that slides on a solid.
   */
  public static Layering of(Structure structure, Domain domain, double spacing, boolean mayBreak) {
    Structure.Materials materials = structure.materials();
    double fastest =
        materials.between(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, spacing).fastest();
    BiPredicate<Double, Double> fits =
        (top, bottom) -> {
          double thickness = bottom - (domain.freeTop() ? Math.max(top, domain.low().z()) : top);
          return thickness >= 1.8 * spacing
              || thickness
                  >= spacing
                      * Math.max(
                          0.4, 1.8 * materials.between(top, bottom, spacing).fastest() / fastest);
        };
    TreeSet<Double> ends =
        new TreeSet<>(List.of(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
    Contrast level = structure.rough();
    for (Jump jump :
        structure.jumps().stream()
            .sorted(Comparator.comparingDouble(jump -> -jump.size().largest()))
            .toList()) {
      double z = jump.depth();
      boolean sharp =
          mayBreak && jump.size().largest() > WEAKEST_BREAK && jump.thickness() < spacing;
      if (jump.size().isFluidOnSolid()
          || (sharp
              && fits.test(ends.headSet(z).last(), z)
              && fits.test(z, ends.tailSet(z).first()))) {
        ends.add(z);
      } else {
        level = level.max(jump.size());
      }
    }
    List<Double> all = List.copyOf(ends);
    return new Layering(
        all.subList(1, all.size() - 1),
        IntStream.range(1, all.size())
            .mapToObj(b -> materials.between(all.get(b - 1), all.get(b), spacing))
            .toList(),
        level,
        structure.dipping(),
        structure.slant());
  }

  /** The largest jump that is averaged. */
  public Contrast averaged() {
    return level.max(dipping);
  }

  /** Whether cells need the coupling of normal and shear strains. */
  public boolean isTilted() {
    return dipping.shear() * slant > WEAKEST_TILT;
  }

  /** No cell of this slab is faster. */
  public double speedLimit(int slab) {
    return averaged().speedUp() * slabs.get(slab).fastest();
  }
}
