package org.stoneley.propagation.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GlobeModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.AcquisitionExtent;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.MaterialBounds;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.UndampedRegion;
import org.stoneley.propagation.internal.signal.Band;

/**
 * Decides which shots and models a plan can take, beyond those that it was made for. A planner
 * sizes its grid, step and absorbing layers from the band, the extent and the materials of its
 * problem, so whatever stays inside those is served as well as that problem is.
 */
public final class Admission {
  /** The share of a wavelet's amplitude that marks each edge of the body of its band. */
  private static final double BODY = 0.3;

  /** A band's edges go by bins 4% wide, so the same band may be found one bin off. */
  private static final double ONE_BIN = 1.05;

  /** In spacings: about the Fresnel zone that planners keep clear around a reflection point. */
  private static final double FRESNEL_ZONE = 3;

  /** Depths count as one within about this share of the domain's height. */
  private static final double SAME_DEPTH = 1e-6;

  private static final String CURE = " Plan with an acquisition that has such a shot.";

  private final Problem planned;
  private final Scheme scheme;
  private final Accuracy accuracy;
  private final String method;
  private final boolean onMesh;
  private final Set<Shot> shots;
  private final AcquisitionExtent extent;
  private @Nullable Band band;

  /** Takes a problem with an envelope, and the scheme that a method made for it. */
  public Admission(Problem planned, String method, Scheme scheme, Accuracy accuracy) {
    this.planned = planned;
    this.method = method;
    this.scheme = scheme;
    this.accuracy = accuracy;
    onMesh = scheme.work().onMesh();
    shots = Set.copyOf(Objects.requireNonNull(planned.envelope()).shots());
    extent = AcquisitionExtent.of(planned);
  }

  public boolean isPlanned(Shot placed) {
    return shots.contains(placed);
  }

  /**
   * Refuses a shot that the plan does not serve. It has been placed in the model.
   *
   * @param present the plan's scheme in that model
   */
  public void requireShot(Shot placed, EarthModel model, Scheme present) {
    if (isPlanned(placed)) {
      return;
    }
    Problem shot = planned.withModel(model).withShot(placed);
    if (Feature.of(planned).containsKey(Feature.NONLINEARITY)) {
      throw refusal(
          "in a nonlinear fluid the grid depends on each shot's amplitude, so only the planned shots run.");
    }
    requireKinds(placed);
    requireBand(shot);
    if (onMesh && hasPlannedPositions(placed)) {
      return;
    }
    if (model instanceof GlobeModel) {
      throw refusal("on the globe only the positions of a planned shot run.");
    }
    placed
        .sources()
        .forEach(source -> requireWithin("a source", source.position(), extent.from(), "sources"));
    placed
        .receivers()
        .forEach(
            r -> requireWithin("the receiver " + r.name(), r.position(), extent.to(), "receivers"));
    if (onMesh) {
      Optional<String> obstacle = present.meshObstacle(shot);
      if (obstacle.isPresent()) {
        throw refusal(obstacle.get());
      }
    } else if (!scheme.resolvesNearField(shot, planned)) {
      throw refusal(
          "a receiver is %s m from a source, and the grid is not fine enough there for that."
              .formatted(show(shot.nearestOffset(), 3)));
    }
    if (!holdsReflections(shot)) {
      throw refusal("a dipping layer would reflect its waves from inside the absorbing layers.");
    }
  }

  /** Refuses a model that is outside the bounds, or that the method cannot hold. */
  public void requireModel(EarthModel model) {
    MaterialBounds bounds =
        planned
            .bounds()
            .orElseThrow(() ->
                new BadInputException(
                    "This propagator is planned for one model. Open one with bounds to change the model."));
    Problem changed = planned.withModel(model);
    bounds.requireHolds(MaterialBounds.of(model));
    Methods.requireAble(method, changed, accuracy);
    if (!holdsReflections(changed)) {
      throw new BadValueException(
          "model",
          "a dipping layer would reflect waves from beyond the domain, where the absorbing layers lie. Plan with this model, or give it as a grid.");
    }
  }

  private void requireKinds(Shot shot) {
    Set<Class<?>> sources =
        planned.sources().stream().map(Object::getClass).collect(Collectors.toSet());
    for (Source source : shot.sources()) {
      if (!sources.contains(source.getClass())) {
        throw refusal(
            "no planned shot has a source of the type "
                + source.getClass().getSimpleName().toLowerCase(Locale.ROOT)
                + ".");
      }
    }
    if (!planned.motionAxes().contains(1) && shot.sources().stream().anyMatch(Problem::makesSh)) {
      throw refusal("no planned shot makes SH waves.");
    }
    Set<Receiver.Recording> recordings =
        planned.receivers().stream().map(Receiver::recording).collect(Collectors.toSet());
    for (Receiver receiver : shot.receivers()) {
      if (!recordings.contains(receiver.recording())) {
        throw refusal("no planned shot records " + receiver.recording().key() + ".");
      }
    }
  }

  /** High frequencies set the grid, and low ones the absorbing layers and the fit of Q. */
  private void requireBand(Problem shot) {
    double start = Math.min(0, planned.onset());
    if (shot.onset() < start - 1e-6 * scheme.timeStep()) {
      throw refusal(
          "a wavelet starts at %s s, before the run does at %s s."
              .formatted(show(shot.onset(), 3), show(start, 3)));
    }
    if (band == null) {
      band = Band.of(planned, 0);
    }
    Band own = Band.of(shot, 0);
    for (double misfit : new double[] {BODY, accuracy.tolerance() / 2}) {
      if (own.upperEdge(misfit) > ONE_BIN * band.upperEdge(misfit)) {
        throw outsideBand("up", own.upperEdge(misfit), band.upperEdge(misfit));
      }
    }
    if (ONE_BIN * own.lowerEdge(BODY) < band.lowerEdge(BODY)) {
      throw outsideBand("down", own.lowerEdge(BODY), band.lowerEdge(BODY));
    }
  }

  private static BadInputException outsideBand(String way, double own, double served) {
    return refusal(
        "its band reaches %s to %s Hz, and the planned band to %s Hz."
            .formatted(way, show(own / (2 * Math.PI), 3), show(served / (2 * Math.PI), 3)));
  }

  /** A mesh is graded around each planned pair of source and receiver, however near they are. */
  private boolean hasPlannedPositions(Shot shot) {
    Set<Vec3> from = positions(shot.sources(), Source::position);
    Set<Vec3> to = positions(shot.receivers(), Receiver::position);
    return shots.stream()
        .anyMatch(other ->
            positions(other.sources(), Source::position).equals(from)
                && positions(other.receivers(), Receiver::position).containsAll(to));
  }

  /** Depths are rounded, since a later model may move a point by a hair off its interfaces. */
  private <T> Set<Vec3> positions(List<T> points, Function<T, Vec3> position) {
    double quantum = SAME_DEPTH * planned.domain().size(2);
    return points.stream()
        .map(position)
        .map(at -> Bounds.with(at, 2, (double) Math.round(at.z() / quantum)))
        .collect(Collectors.toSet());
  }

  private void requireWithin(String what, Vec3 position, Bounds box, String kind) {
    if (!holds(box, position)) {
      throw refusal(
          "%s at %s m lies outside the box of the planned %s, from %s to %s m."
              .formatted(what, show(position), kind, show(box.low()), show(box.high())));
    }
  }

  private boolean holdsReflections(Problem other) {
    Bounds clear = UndampedRegion.of(planned, FRESNEL_ZONE * scheme.spacing());
    Bounds needed = UndampedRegion.of(other, FRESNEL_ZONE * scheme.spacing());
    return holds(clear, needed.low()) && holds(clear, needed.high());
  }

  private boolean holds(Bounds box, Vec3 point) {
    return box.nearest(point).minus(point).length()
        <= Bounds.ROUNDING * planned.domain().diagonal();
  }

  private static BadInputException refusal(String cause) {
    return new BadInputException("This shot is outside what was planned for: " + cause + CURE);
  }
}
