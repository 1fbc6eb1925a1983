package org.stoneley.propagation.internal.sem.physics;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * The fields at the GLL points of a spectral-element mesh's solid or of its fluid, and their
 * leapfrog step.
 *
 * <p>A solid's unknown is its velocity. A fluid's is the potential whose gradient over density is
 * its velocity, and whose rate is minus its pressure. Both obey the equations of displacement,
 * under the rate of the sources, so no static offset takes up their digits.
 */
public final class SemMedium {
  private final SemDiscretization discretization;
  private final boolean fluid;
  private final Shape shape;
  private final BiFunction<String, Shape, Field> allocator;
  private final List<Field> motion;

  /** A solid sums its forces straight into its momentum, which saves three fields. */
  private final List<Field> force;

  private final Field mobility;

  /** One over the mass of this rank's elements inside the box, or 0 at a point that has none. */
  private final Field innerMobility;

  /** 1 where a solid keeps its momentum: at a shared point, on its owner alone. */
  private final @Nullable Field keep;

  private final @Nullable Field rate;
  private final @Nullable Field tension;
  private final List<Field> memories;
  private final List<Field> uptakes;
  private final @Nullable Field peak;

  /** Allocates the fields. A solid may track the peak of its speed's square. */
  public SemMedium(
      SemDiscretization discretization,
      boolean fluid,
      boolean lossy,
      boolean peaks,
      int points,
      BiFunction<String, Shape, Field> allocator) {
    this.discretization = discretization;
    this.fluid = fluid;
    this.allocator = allocator;
    shape = Shape.points(points);
    motion = fields("motion", discretization.components(fluid).size());
    force = fields("force", motion.size());
    mobility = field("mobility");
    innerMobility = field("inner mobility");
    keep = fluid ? null : field("keep");
    rate = fluid ? field("rate") : null;
    tension = fluid ? field("tension") : null;
    memories = fields("memory", fluid && lossy ? discretization.relaxation().mechanisms() : 0);
    uptakes = fields("uptake", memories.size());
    peak = peaks && !fluid ? field("peak") : null;
  }

  /** How many fields a medium allocates. */
  public static int fields(
      SemDiscretization discretization, boolean fluid, int mechanisms, boolean peaks) {
    return fluid ? 6 + 2 * mechanisms : 2 * discretization.motion().size() + (peaks ? 4 : 3);
  }

  public List<Field> motion() {
    return motion;
  }

  /** What elements and sources add to. */
  public List<Field> force() {
    return force;
  }

  /** A fluid's change of potential in the last step. */
  public Field rate() {
    return Objects.requireNonNull(rate);
  }

  /** A fluid's change of {@link #rate} in this step. */
  public Field tension() {
    return Objects.requireNonNull(tension);
  }

  public Field peak() {
    return Objects.requireNonNull(peak);
  }

  /** The state that every rank has at a shared point. */
  public List<Field> state() {
    return Stream.of(
            motion.stream(), Stream.ofNullable(rate), memories.stream(), Stream.ofNullable(peak))
        .flatMap(fields -> fields)
        .toList();
  }

  /** The state that only a shared point's owner has, since the ranks sum it. */
  public List<Field> summedState() {
    return fluid ? List.of() : force;
  }

  /**
   * Sets the masses, where an infinite one holds a point still.
   *
   * @param innerMasses those of this rank's elements outside the absorbing layers
   * @param losses a fluid's 1/Q at each point
   */
  public void weigh(float[] masses, float[] innerMasses, float[] losses) {
    write(innerMobility, n -> innerMasses[n] > 0 ? 1 / innerMasses[n] : 0, masses.length);
    write(mobility, n -> instant(losses, n) / masses[n], masses.length);
    for (int l = 0; l < uptakes.size(); l++) {
      int mechanism = l;
      write(
          uptakes.get(l),
          n -> discretization.delayed(mechanism, losses[n]) / masses[n],
          masses.length);
    }
  }

  /** Says which points this rank owns. */
  public void own(IntPredicate owned, int points) {
    if (keep != null) {
      write(keep, point -> owned.test(point) ? 1 : 0, points);
    }
  }

  /** Twice the kinetic energy of a solid, or that of a fluid's compression, inside the box. */
  public double energy(Backend backend) {
    return (fluid ? List.of(rate()) : motion)
        .stream()
            .flatMapToDouble(
                field -> Arrays.stream(backend.squareSums(field, innerMobility, shape.box())))
            .sum();
  }

  public GridKernel step() {
    GridKernel.Builder step = GridKernel.over(fluid ? "fluid step" : "solid step", shape.box());
    if (fluid) {
      Field flow = force.getFirst();
      Expr change = mobility.times(flow);
      for (int l = 0; l < memories.size(); l++) {
        Field memory = memories.get(l);
        change = change.minus(memory);
        step.set(
            memory,
            uptakes.get(l).times(flow).plus(memory.times(discretization.mechanism(l).keep())));
      }
      Expr next = change.plus(rate());
      return step.set(tension(), change)
          .set(rate(), next)
          .add(motion.getFirst(), next)
          .set(flow, Expr.of(0))
          .build();
    }
    for (int c = 0; c < motion.size(); c++) {
      step.add(motion.get(c), mobility.times(force.get(c)))
          .set(force.get(c), Objects.requireNonNull(keep).times(force.get(c)));
    }
    if (peak != null) {
      step.set(
          peak, peak.max(motion.stream().map(v -> v.times(v)).reduce(Expr::plus).orElseThrow()));
    }
    return step.build();
  }

  private double instant(float[] losses, int point) {
    return memories.isEmpty() ? 1 : discretization.instant(losses[point]);
  }

  private void write(Field field, IntToDoubleFunction value, int points) {
    Box box = shape.box();
    float[] plane = new float[box.size(Axis.X) * box.size(Axis.Y)];
    for (int z = 0; z < box.z1(); z++) {
      for (int n = 0, point = z * plane.length; n < plane.length; n++, point++) {
        plane[n] = point < points ? (float) value.applyAsDouble(point) : 0;
      }
      field.write(box.with(Axis.Z, z, z + 1), plane);
    }
  }

  private Field field(String name) {
    return allocator.apply((fluid ? "fluid " : "solid ") + name, shape);
  }

  private List<Field> fields(String name, int count) {
    return IntStream.range(0, count).mapToObj(n -> field(name + " " + n)).toList();
  }
}
