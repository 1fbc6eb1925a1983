package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.SupergridLayer;
import org.stoneley.propagation.internal.sem.supergrid.Incidence;
import org.stoneley.propagation.internal.sem.supergrid.SemSupergridDesign;

/**
 * Designs the absorbing supergrid layer of each side of one spectral-element mesh, and keeps the
 * worst of their errors.
 */
final class AbsorbingSides {
  /** The misfit that the layers cost on land, over the rms reflection of the worst. */
  static final double MISFIT_UNDER_A_SURFACE = 1.3;

  /**
   * And in water or with no free surface, where a path may graze four sides whose reflections add.
   */
  static final double MISFIT_IN_THE_OPEN = 2.5;

  /** And in fluids alone, where no other kind of wave dilutes those that graze. */
  static final double MISFIT_IN_FLUIDS = 6;

  /** The share of the tolerance for that misfit. */
  private static final double SHARE = 0.4;

  /** A layer that misses its aim by more than this takes another ring. */
  private static final double LENIENCE = 1.3;

  /** That ring is kept if it leaves no more than this share of the reflection. */
  private static final double WORTH_A_RING = 0.85;

  /** A wavelet that ends above this share of its middle leaves a static field. */
  private static final double LASTING = 0.1;

  /** The layers are sized for this misfit, if the tolerance is looser. */
  private static final double LOOSEST_TARGET = 0.2;

  private final ProblemScales scales;
  private final Accuracy accuracy;
  private final GllBasis basis;
  private final boolean tunes;
  private final Map<Incidence, SupergridLayer> made = new HashMap<>();
  private final List<SupergridLayer> given = new ArrayList<>();
  private double reflection;

  /** Layers that are not tuned serve only to price a mesh. */
  AbsorbingSides(ProblemScales scales, Accuracy accuracy, GllBasis basis, boolean tunes) {
    this.scales = scales;
    this.accuracy = accuracy;
    this.basis = basis;
    this.tunes = tunes;
  }

  /**
   * The layer across an axis, beside some ground whose elements have a size. No wave that is slower
   * across it than a floor is recorded.
   */
  SupergridLayer layer(int axis, List<Incidence.Medium> media, double floor, double size) {
    given.add(made.computeIfAbsent(incidence(axis, media, floor), waves -> design(waves, size)));
    return given.getLast();
  }

  /** The layers in the order that they were asked for. Sides may share one. */
  List<SupergridLayer> given() {
    return List.copyOf(given);
  }

  double misfit() {
    return misfitPerReflection() * reflection;
  }

  private double misfitPerReflection() {
    if (!scales.speeds().solid()) {
      // A path in 2D grazes two sides, and not four.
      return scales.problem().domain().is2D() ? MISFIT_IN_FLUIDS / 2 : MISFIT_IN_FLUIDS;
    }
    Problem problem = scales.problem();
    // The ghost all but cancels the direct wave at a hydrophone, and reflections are
    // not so weakened.
    boolean onLand =
        problem.receivers().stream().noneMatch(r -> problem.model().at(r.position()).isFluid());
    return problem.domain().freeTop() && onLand ? MISFIT_UNDER_A_SURFACE : MISFIT_IN_THE_OPEN;
  }

  private SupergridLayer design(Incidence waves, double size) {
    OptionalInt fixed = accuracy.absorbingPoints();
    double aim = waves.aim();
    int most = SemSupergridDesign.mostRings(basis);
    int rings = 1;
    while (rings < most && SemSupergridDesign.expected(waves, basis, rings) > aim) {
      rings++;
    }
    if (fixed.isPresent()) {
      long points = Math.round(fixed.getAsInt() * accuracy.refinement().factor());
      rings = Math.clamp(Math.ceilDiv(points, basis.degree()), 1, most);
    }
    SemSupergridDesign best =
        tunes
            ? SemSupergridDesign.tuned(waves, basis, rings, size)
            : SemSupergridDesign.forecast(waves, basis, rings);
    while (tunes && fixed.isEmpty() && best.reflection() > LENIENCE * aim && rings < most) {
      SemSupergridDesign thicker = SemSupergridDesign.tuned(waves, basis, ++rings, size);
      if (thicker.reflection() < WORTH_A_RING * best.reflection()) {
        best = thicker;
      } else if (rings > best.layer().rings() + 1) {
        break;
      }
    }
    reflection = Math.max(reflection, best.reflection());
    return best.layer();
  }

  /** A finer plan allows for longer paths, so that two plans differ in what they leave out. */
  private Incidence incidence(int axis, List<Incidence.Medium> media, double floor) {
    Problem problem = scales.problem();
    double factor = accuracy.refinement().factor();
    double heard = problem.sampling().end() - problem.onset();
    double path = Math.min(scales.extent().longestPath(), heard * scales.speeds().fastest());
    path = Math.max(path, scales.speeds().slowest() / scales.band().rms(w -> w));
    boolean recorded =
        problem.receivers().stream()
            .anyMatch(r ->
                r.recording() == Receiver.Recording.DISPLACEMENT
                    || (r.recording() == Receiver.Recording.PRESSURE
                        && !problem.model().at(r.position()).isFluid()));
    List<Source> lasting =
        problem.sources().stream().filter(s -> recorded && lasts(s.wavelet())).toList();
    return new Incidence(
        scales.band(),
        media,
        SHARE * Math.min(accuracy.target(), LOOSEST_TARGET) / misfitPerReflection(),
        floor,
        factor * factor * path,
        Math.min(Incidence.STEEP, scales.extent().grazing(axis, 1e-6 * path, path) / factor),
        lasting.isEmpty() ? Double.POSITIVE_INFINITY : 1 / (factor * heard),
        lasting.stream().allMatch(Source.Moment.class::isInstance) ? 2 : 1);
  }

  private static boolean lasts(Wavelet w) {
    return Math.abs(w.at(w.end())) > LASTING * Math.abs(w.at((w.onset() + w.end()) / 2));
  }
}
