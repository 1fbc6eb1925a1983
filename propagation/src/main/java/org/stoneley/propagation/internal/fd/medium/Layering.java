package org.stoneley.propagation.internal.fd.medium;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.fd.medium.Structure.Jump;

/**
 * How a finite-difference grid of one spacing treats a model's interfaces. A strong level one is a
 * break: a slab of the grid ends there, so that it cuts no cell. The others are averaged.
 *
 * @param spacing that at which the breaks were chosen and the slabs' materials found
 * @param breaks the depths of the breaks, from the top down
 * @param slabs the materials between them
 * @param level the largest jump at an averaged interface that is level
 * @param dipping the largest at one that dips
 * @param slant the largest {@code sin(2 dip)} of an averaged interface
 * @param upright whether cells go without their tilt, since the tolerance has room for that
 * @param ramp the least width of a jump that dips, or 0 if it may be sudden
 * @param reserve what is kept for other models, if the model may change
 */
public record Layering(
    double spacing,
    List<Double> breaks,
    List<FdMaterialRange> slabs,
    Contrast level,
    Contrast dipping,
    double slant,
    boolean upright,
    double ramp,
    @Nullable Reserve reserve) {
  /**
   * What a grid keeps for every model within some bounds.
   *
   * @param symmetry that of the stiffness which is stored for a solid
   * @param speedUp the most that averaging a jump within the bounds can raise a speed by
   */
  public record Reserve(Averager.Symmetry symmetry, double speedUp) {}

  /** What a planner decides of a layering. The rest follows from the model. */
  public record Choice(
      double spacing,
      List<Double> breaks,
      Contrast level,
      Contrast dipping,
      double slant,
      boolean upright) {
    public Layering in(Structure structure) {
      List<FdMaterialRange> slabs =
          IntStream.rangeClosed(0, breaks.size())
              .mapToObj(b ->
                  structure
                      .materials()
                      .between(
                          b == 0 ? Double.NEGATIVE_INFINITY : breaks.get(b - 1),
                          b == breaks.size() ? Double.POSITIVE_INFINITY : breaks.get(b),
                          spacing))
              .toList();
      return new Layering(
          spacing, breaks, slabs, level, dipping, slant, upright, structure.ramp(), null);
    }
  }

  /** Weaker jumps are averaged, which costs them little, while a break costs time steps. */
  private static final double WEAKEST_BREAK = 0.1;

  /**
   * In spacings: the thinnest slab that leaves the step whole at the fastest speed, and of any
   * speed.
   */
  private static final double FULL_STEP = 1.8;

  private static final double THINNEST = 0.4;

  /** In spacings: how near an instrument feels that a jump cuts cells. */
  private static final double BESIDE = 1.5;

  /** Under this product of slant and jump, the coupling of shear changes no modulus by 1%. */
  private static final double WEAKEST_TILT = 0.05;

  /** Nor is it worth its cost where every jump is a ramp over so many cells. */
  private static final double RESOLVED_RAMP = 2.5;

  /**
   * Chooses breaks, strongest first, where no slab gets so thin that it would cut the step. A level
   * seabed is always one, since no cell can hold a fluid that slides on a solid.
   *
   * @param mostBlur a ramp with this blur or more is averaged, since no check sees what a break
   *     costs
   * @param instruments the depths of the sources and receivers. A jump beside one goes first and
   *     may halve the step, since the field in a cell that a jump cuts is only of first order
   */
  public static Layering of(
      Structure structure,
      Domain domain,
      double spacing,
      double mostBlur,
      NavigableSet<Double> instruments) {
    List<Double> seabeds =
        structure.jumps().stream()
            .filter(jump -> jump.size().isFluidOnSolid())
            .map(Jump::depth)
            .toList();
    // An instrument beyond a seabed reads no cell on this side of it.
    Predicate<Jump> watched =
        jump ->
            instruments
                .subSet(jump.depth() - BESIDE * spacing, jump.depth() + BESIDE * spacing)
                .stream()
                .anyMatch(
                    z -> seabeds.stream().noneMatch(bed -> (bed - z) * (bed - jump.depth()) < 0));
    Structure.Materials materials = structure.materials();
    double fastest =
        materials.between(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, spacing).fastest();
    // In spacings: a slab of the fastest material that is so thick would have this one's step.
    DoubleBinaryOperator room =
        (top, bottom) -> {
          double thickness = bottom - (domain.freeTop() ? Math.max(top, domain.low().z()) : top);
          double cells = thickness / spacing;
          return cells >= FULL_STEP
              ? cells
              : cells < THINNEST
                  ? 0
                  : cells * fastest / materials.between(top, bottom, spacing).fastest();
        };
    TreeSet<Double> ends =
        new TreeSet<>(List.of(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
    Contrast level = structure.rough();
    for (Jump jump :
        structure.jumps().stream()
            .sorted(
                Comparator.<Jump, Boolean>comparing(
                        jump -> !jump.size().isFluidOnSolid() && !watched.test(jump))
                    .thenComparingDouble(jump -> -jump.size().largest()))
            .toList()) {
      double z = jump.depth();
      boolean sharp =
          jump.blur() < mostBlur
              && jump.size().largest() > WEAKEST_BREAK
              && jump.thickness() < spacing;
      double least = watched.test(jump) ? FULL_STEP / 2 : FULL_STEP;
      if (jump.size().isFluidOnSolid()
          || (sharp
              && room.applyAsDouble(ends.headSet(z).last(), z) >= least
              && room.applyAsDouble(z, ends.tailSet(z).first()) >= least)) {
        ends.add(z);
      } else {
        level = level.max(jump.size());
      }
    }
    List<Double> all = List.copyOf(ends);
    return new Choice(
            spacing,
            all.subList(1, all.size() - 1),
            level,
            structure.dipping(),
            structure.slant(),
            false)
        .in(structure);
  }

  public Choice choice() {
    return new Choice(spacing, breaks, level, dipping, slant, upright);
  }

  /** This layering, with no coupling of normal and shear strains in any cell. */
  public Layering withoutTilt() {
    return new Layering(spacing, breaks, slabs, level, dipping, slant, true, ramp, reserve);
  }

  /**
   * This layering, ready for any model in a range. Tilted cells cost half as much again, so they
   * are kept only if this model needs them.
   */
  public Layering reserving(FdMaterialRange range) {
    double speeds = range.fastest() / range.slowest();
    double moduli = StrictMath.log(speeds * speeds * range.heaviest() / range.lightest());
    return new Layering(
        spacing,
        breaks,
        slabs,
        level,
        dipping,
        slant,
        upright,
        0,
        new Reserve(
            hasSlantingJump() && !upright
                ? Averager.Symmetry.TILTED
                : Averager.Symmetry.ORTHORHOMBIC,
            new Contrast(0, moduli, 0).speedUp()));
  }

  /** The same breaks and slabs, with the jumps of another model. */
  public Layering over(Structure other) {
    Contrast between =
        other.jumps().stream()
            .filter(jump -> !breaks.contains(jump.depth()))
            .map(Jump::size)
            .reduce(other.rough(), Contrast::max);
    return new Layering(
        spacing, breaks, slabs, between, other.dipping(), other.slant(), upright, 0, reserve);
  }

  /** The largest jump that is averaged. */
  public Contrast averaged() {
    return level.max(dipping);
  }

  /** Whether a jump in rigidity cuts cells at a slant. */
  public boolean hasSlantingJump() {
    return dipping.shear() * slant > WEAKEST_TILT;
  }

  /** Whether cells need the coupling of normal and shear strains. */
  public boolean isTilted() {
    return hasSlantingJump() && !upright && ramp < RESOLVED_RAMP * spacing;
  }

  /**
   * The coupling that a jump gives its cells, over that of a sudden one. It goes as the variance of
   * the moduli in a cell, so a ramp over n cells has about 1/3n of it in all.
   */
  public double couplingShare(double cell) {
    return Math.min(1, cell / (3 * ramp));
  }

  /** No cell of this slab is faster. */
  public double speedLimit(int slab) {
    return (reserve == null ? averaged().speedUp() : reserve.speedUp) * slabs.get(slab).fastest();
  }
}
