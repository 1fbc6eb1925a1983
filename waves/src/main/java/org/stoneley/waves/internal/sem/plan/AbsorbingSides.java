package org.stoneley.waves.internal.sem.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Source;
import org.stoneley.waves.internal.problem.Wavelet;
import org.stoneley.waves.internal.sem.mesh.Lobatto;
import org.stoneley.waves.internal.sem.mesh.Supergrid;
import org.stoneley.waves.internal.sem.supergrid.Incidence;
import org.stoneley.waves.internal.sem.supergrid.SupergridDesign;

/** Gives each side of one mesh its absorbing layer, and keeps the worst of their errors. */
final class AbsorbingSides {
  /** The misfit that the layers cost, over the rms reflection of the worst. */
  static final double MISFIT_PER_REFLECTION = 2;

  /** The share of the tolerance for that misfit. */
  private static final double SHARE = 0.4;

  /** A layer that misses its aim by more than this takes another ring. */
  private static final double LENIENCE = 1.3;

  /** A wavelet that ends above this share of its middle leaves a static field. */
  private static final double LASTING = 0.1;

  private final ProblemScales scales;
  private final Accuracy accuracy;
  private final Lobatto basis;
  private final boolean tunes;
  private final Map<Incidence, Supergrid> made = new HashMap<>();
  private double reflection;

  /** Layers that are not tuned serve only to price a mesh. */
  AbsorbingSides(ProblemScales scales, Accuracy accuracy, Lobatto basis, boolean tunes) {
    this.scales = scales;
    this.accuracy = accuracy;
    this.basis = basis;
    this.tunes = tunes;
  }

  /** The layer across an axis, beside some ground whose elements have a size. No wave that is slower across it than a floor is recorded. */
  Supergrid layer(int axis, List<Incidence.Medium> media, double floor, double size) {
    return made.computeIfAbsent(incidence(axis, media, floor), waves -> design(waves, size));
  }

  double misfit() {
    return MISFIT_PER_REFLECTION * reflection;
  }

  private Supergrid design(Incidence waves, double size) {
    OptionalInt fixed = accuracy.absorbingPoints();
    double aim = SHARE * Math.min(accuracy.target(), 0.2) / MISFIT_PER_REFLECTION;
    int most = SupergridDesign.mostRings(basis);
    int rings = 1;
    while (rings < most && SupergridDesign.expected(waves, basis, rings) > aim) {
      rings++;
    }
    if (fixed.isPresent()) {
      long points = Math.round(fixed.getAsInt() * accuracy.refinement().factor());
      rings = Math.clamp(Math.ceilDiv(points, basis.degree()), 1, most);
    }
    SupergridDesign best =
        tunes
            ? SupergridDesign.tuned(waves, basis, rings, size)
            : SupergridDesign.forecast(waves, basis, rings);
    while (tunes && fixed.isEmpty() && best.reflection() > LENIENCE * aim && rings < most) {
      SupergridDesign thicker = SupergridDesign.tuned(waves, basis, ++rings, size);
      best = thicker.reflection() < best.reflection() ? thicker : best;
    }
    reflection = Math.max(reflection, best.reflection());
    return best.layer();
  }

  /** A finer plan allows for longer paths, so that two plans differ in what they leave out. */
  private Incidence incidence(int axis, List<Incidence.Medium> media, double floor) {
    Problem problem = scales.problem();
    double factor = accuracy.refinement().factor();
    double heard = problem.sampling().end() - problem.onset();
    double path = Math.min(scales.spread().longestPath(), heard * scales.speeds().fastest());
    path = Math.max(path, scales.speeds().slowest() / scales.band().rms(w -> w));
    List<Source> lasting = problem.sources().stream().filter(s -> lasts(s.wavelet())).toList();
    return new Incidence(
        scales.band(),
        media,
        floor,
        factor * factor * path,
        Math.min(Incidence.STEEP, scales.spread().grazing(axis, 1e-6 * path, path) / factor),
        lasting.isEmpty() ? Double.POSITIVE_INFINITY : 1 / (factor * heard),
        lasting.stream().allMatch(Source.Moment.class::isInstance) ? 2 : 1);
  }

  private static boolean lasts(Wavelet w) {
    return Math.abs(w.at(w.end())) > LASTING * Math.abs(w.at((w.onset() + w.end()) / 2));
  }
}
