package org.stoneley.waves.internal.run;

import java.util.List;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.waves.internal.input.SnapshotRequest.Cut;
import org.stoneley.waves.internal.output.Section;

/** Samples a solver on planes and lattices that suit a scheme with this spacing. */
public record SectionSampler(Problem problem, double spacing) {
  /** A coarse grid holds a smooth wave, which a picture of its points alone would not show. */
  private static final int MIN_SLICE_GAPS = 400;

  private static final int MAX_SLICE_POINTS = 2048;

  private static final double SHOWN_DEPTH = 150e3;

  /** Cuts through the first source: along x, and along y too unless nothing varies along it. */
  void showModel(Solver solver, RunObserver observer) {
    if (problem.model() instanceof Planet planet) {
      showAnomalies(planet, observer);
      return;
    }
    Vec3 source = problem.start();
    boolean flat =
        problem.domain().topography() == null
            && problem.model() instanceof LayeredModel layered
            && layered.interfaces().stream().allMatch(Surface::isHorizontal);
    for (int axis : flat || problem.domain().is2D() ? List.of(1) : List.of(1, 0)) {
      for (Quantity quantity : List.of(Quantity.VP, Quantity.VS, Quantity.DENSITY)) {
        String name = "model-" + quantity.key() + "-" + Section.AXES.get(axis);
        Section section = section(solver, name, quantity, new Cut(axis, source.get(axis)), 0, 0);
        if (!isZero(section.values())) {
          observer.model(section);
        }
      }
    }
  }

  /** Maps of a 3D globe in its upper mantle. A radial one would show nothing. */
  private void showAnomalies(Planet planet, RunObserver observer) {
    Lattice map = Lattice.ofGlobe(1, SHOWN_DEPTH);
    for (Quantity quantity :
        planet.isRadial() ? List.<Quantity>of() : List.of(Quantity.VP, Quantity.VS)) {
      float[] values = new float[(int) map.points()];
      for (int n = 0; n < values.length; n++) {
        Vec3 at = map.position(n);
        Material material = planet.at(planet.position(at.x(), at.y(), at.z()));
        values[n] = (float) quantity.of(material);
      }
      observer.model(
          new Section(
              "model-" + quantity.key() + "-z",
              quantity.key(),
              quantity.unit(),
              0,
              2,
              map,
              values,
              problem));
    }
  }

  Section section(Solver solver, String name, Quantity quantity, Cut cut, int step, double time) {
    Lattice lattice = plane(cut);
    float[] values = sample(solver, quantity, lattice, step);
    return new Section(
        name, quantity.key(), quantity.unit(), time, cut.axis(), lattice, values, problem);
  }

  /** A quantity on a lattice, x fastest, and NaN above the ground. */
  public float[] sample(Solver solver, Quantity quantity, Lattice lattice, int step) {
    float[] values = solver.sample(quantity, lattice, step);
    Surface ground = problem.domain().topography();
    for (int n = 0; ground != null && n < values.length; n++) {
      values[n] = ground.isBelow(lattice.position(n)) ? Float.NaN : values[n];
    }
    return values;
  }

  Lattice plane(Cut cut) {
    Domain domain = problem.domain();
    double longest = Math.max(domain.size((cut.axis() + 1) % 3), domain.size((cut.axis() + 2) % 3));
    return problem.model() instanceof Planet planet
        ? Lattice.ofGlobe(Math.toDegrees(spacing / planet.radius()), cut.at())
        : lattice(Math.min(spacing, longest / MIN_SLICE_GAPS), MAX_SLICE_POINTS, cut);
  }

  /** The whole box, or a globe's surface, at so many times the spacing. */
  public Lattice volume(int coarsen) {
    return problem.model() instanceof Planet planet
        ? Lattice.ofGlobe(Math.toDegrees(spacing / planet.radius()) * coarsen, 0)
        : lattice(spacing * coarsen, Integer.MAX_VALUE, new Cut(-1, 0));
  }

  /** Points from face to face of the domain, about so far apart, or on the cut alone. */
  private Lattice lattice(double apart, int limit, Cut cut) {
    Domain domain = problem.domain();
    double[] origin = new double[3];
    double[] gap = {apart, apart, apart};
    int[] count = {1, 1, 1};
    for (int axis : domain.axes()) {
      int spanning = Math.clamp(Math.round(domain.size(axis) / apart) + 1, 2, limit);
      gap[axis] = domain.size(axis) / (spanning - 1);
      origin[axis] = axis == cut.axis() ? cut.at() : domain.low().get(axis);
      count[axis] = axis == cut.axis() ? 1 : spanning;
    }
    return new Lattice(Vec3.of(origin), Vec3.of(gap), count[0], count[1], count[2]);
  }

  private static boolean isZero(float[] values) {
    for (float value : values) {
      if (Math.abs(value) > 0) {
        return false;
      }
    }
    return true;
  }
}
