package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.problem.Envelope;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.SampledLayers;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Jacobian;
import org.stoneley.propagation.internal.sem.mesh.Rotated;
import org.stoneley.propagation.internal.signal.Band;

/**
 * A case as it is meshed. A grid that samples uniform layers finely becomes those layers. Parallel
 * dipping planes under an absorbing top become level, along turned axes: their elements are then
 * boxes at any dip, and the planes run on exactly through the absorbing layers.
 *
 * @param problem the case along those axes. Only its geometry is turned, since only that is meshed
 * @param rampMisfit what it costs to take a grid's ramps for jumps
 */
record Alignment(Problem problem, @Nullable Jacobian axes, double rampMisfit) {
  private static final int AZIMUTHS = 18;
  private static final double PARALLEL = 1e-9;

  /** The least room around the sources and receivers, in radians of the slowest wave. */
  private static final double ROOM = 0.5;

  static Alignment of(Problem given, double tolerance) {
    if (given.bounds().isPresent()) {
      // Later models need not be layers, and a grid has no meaning along other axes.
      return new Alignment(given, null, 0);
    }
    double frequency = Band.of(given, 0).rms(w -> w);
    Optional<SampledLayers> found = SampledLayers.of(given, frequency, tolerance);
    Problem problem = found.map(layers -> given.withModel(layers.model())).orElse(given);
    double ramps = found.map(SampledLayers::misfit).orElse(0.0);
    return problem.model() instanceof LayeredModel model
            && dipsAsOne(model)
            && !given.domain().freeTop()
        ? turned(
            problem,
            model,
            ROOM * WaveSpeeds.of(model.layers().stream().map(WaveSpeeds::of)).slowest() / frequency,
            ramps)
        : new Alignment(problem, null, ramps);
  }

  /** A mesh of {@link #problem}, along the case's own axes. */
  HexMesh restored(HexMesh mesh) {
    return axes == null ? mesh : new Rotated(mesh, axes);
  }

  /** A position of the case, along the axes of {@link #problem}. */
  Vec3 turn(Vec3 position) {
    return axes == null ? position : along(axes, position);
  }

  private static boolean dipsAsOne(LayeredModel model) {
    return !model.interfaces().isEmpty()
        && model.interfaces().stream().allMatch(top -> top instanceof Plane && !top.isHorizontal())
        && model.planes().stream()
            .allMatch(
                top -> top.normal().minus(model.planes().getFirst().normal()).length() < PARALLEL);
  }

  private static Alignment turned(Problem problem, LayeredModel model, double room, double ramps) {
    List<Material> layers = model.layers();
    List<Plane> planes = model.planes();
    // Elements can widen only downward, so the slower end goes on top.
    boolean flips =
        planes.size() == 1
            && WaveSpeeds.of(layers.getFirst()).slowest()
                > WaveSpeeds.of(layers.getLast()).slowest();
    Vec3 down = planes.getFirst().normal().times(flips ? -1 : 1);
    List<Vec3> wanted = wanted(problem);
    Jacobian axes =
        IntStream.range(0, AZIMUTHS)
            .mapToObj(n -> axes(down, Math.PI / 2 * n / AZIMUTHS))
            .min(
                Comparator.comparingDouble(jacobian -> {
                  Bounds box = bounds(wanted, jacobian);
                  return (box.size(0) + 20 * room) * (box.size(1) + 20 * room);
                }))
            .orElseThrow();
    Bounds box = bounds(wanted, axes);
    List<Surface> tops = new ArrayList<>();
    for (Plane plane : planes) {
      double depth = plane.point().dot(down);
      tops.add(Plane.atDepth(depth));
      Vec3 on = Bounds.with(box.low(), 2, depth);
      box = box.and(new Bounds(on, on));
    }
    Vec3 margin = new Vec3(room, room, room);
    return new Alignment(
        with(
            problem,
            new Domain(box.low().minus(margin), box.high().plus(margin), false),
            new LayeredModel(flips ? layers.reversed() : layers, tops),
            position -> along(axes, position)),
        axes,
        ramps);
  }

  /** The layers have no end, so the mesh need hold only the places where waves are wanted. */
  private static List<Vec3> wanted(Problem problem) {
    Domain box = problem.domain();
    Stream<Vec3> corners =
        IntStream.range(0, problem.pictured() ? 8 : 0)
            .mapToObj(c ->
                Vec3.of(
                    IntStream.range(0, 3)
                        .mapToDouble(d -> box.bounds().plane(2 * d + (c >> d & 1)))
                        .toArray()));
    return Stream.of(
            corners,
            problem.sources().stream().map(Source::position),
            problem.receivers().stream().map(Receiver::position))
        .flatMap(places -> places)
        .toList();
  }

  private static Jacobian axes(Vec3 down, double azimuth) {
    Vec3 strike = down.cross(new Vec3(0, 0, 1)).unit();
    Vec3 u =
        strike
            .times(StrictMath.cos(azimuth))
            .plus(down.cross(strike).times(StrictMath.sin(azimuth)));
    return new Jacobian(u, down.cross(u), down);
  }

  private static Bounds bounds(List<Vec3> places, Jacobian axes) {
    return Bounds.of(places.stream().map(at -> along(axes, at)).toList());
  }

  private static Vec3 along(Jacobian axes, Vec3 at) {
    return new Vec3(at.dot(axes.u()), at.dot(axes.v()), at.dot(axes.w()));
  }

  /** The problem in other coordinates. */
  private static Problem with(
      Problem p, Domain domain, EarthModel model, UnaryOperator<Vec3> move) {
    UnaryOperator<List<Source>> sources =
        all -> all.stream().map(s -> s.at(move.apply(s.position()))).toList();
    UnaryOperator<List<Receiver>> receivers =
        all ->
            all.stream()
                .map(r -> new Receiver(r.name(), move.apply(r.position()), r.recording()))
                .toList();
    Envelope envelope = p.envelope();
    return new Problem(
        domain,
        p.sampling(),
        model,
        p.referenceFrequency(),
        sources.apply(p.sources()),
        receivers.apply(p.receivers()),
        p.absorptionPower(),
        p.initialPressure(),
        p.maps(),
        envelope == null
            ? null
            : new Envelope(
                envelope.shots().stream()
                    .map(shot ->
                        new Shot(sources.apply(shot.sources()), receivers.apply(shot.receivers())))
                    .toList(),
                null));
  }
}
