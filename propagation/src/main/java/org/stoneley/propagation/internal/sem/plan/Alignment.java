package org.stoneley.propagation.internal.sem.plan;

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
 * A case as sem meshes it, after two simplifications that apply to some models. A grid that samples
 * uniform layers finely becomes those layers. Parallel dipping planes under an absorbing top become
 * level, along turned axes: their elements are then boxes at any dip, and the planes run on exactly
 * through the absorbing layers.
 *
 * @param problem the case along those axes. Only its geometry is turned, since only that is meshed
 * @param rampMisfit what it costs to take a grid's ramps for jumps
 */
record Alignment(Problem problem, Choice choice, double rampMisfit) {
  /** Whether a grid is taken for the layers that it samples, and how the axes are turned. */
  record Choice(boolean sampledLayers, @Nullable Turn turn) {
    /** A case as it is then meshed. */
    Alignment of(Problem given, double rampMisfit) {
      Problem meant = sampledLayers ? SampledLayers.taken(given) : given;
      return new Alignment(turn == null ? meant : turn.of(meant), this, rampMisfit);
    }
  }

  /**
   * Axes whose third is normal to the layers.
   *
   * @param flips whether it points up through them
   * @param box the part that is meshed, along those axes
   */
  record Turn(Jacobian axes, boolean flips, Bounds box) {
    private Problem of(Problem problem) {
      LayeredModel model = (LayeredModel) problem.model();
      List<Surface> tops =
          model.planes().stream()
              .<Surface>map(plane -> Plane.atDepth(plane.point().dot(axes.w())))
              .toList();
      return with(
          problem,
          new Domain(box.low(), box.high(), false),
          new LayeredModel(flips ? model.layers().reversed() : model.layers(), tops),
          position -> along(axes, position));
    }
  }

  private static final int AZIMUTHS = 18;
  private static final double PARALLEL = 1e-9;

  /** The least room around the sources and receivers, in radians of the slowest wave. */
  private static final double ROOM = 0.5;

  static Alignment of(Problem given, double tolerance) {
    if (given.bounds().isPresent()) {
      // Later models need not be layers, and a grid has no meaning along other axes.
      return new Choice(false, null).of(given, 0);
    }
    double frequency = Band.of(given, 0).rms(w -> w);
    Optional<SampledLayers> found = SampledLayers.of(given, frequency, tolerance);
    Problem problem = found.map(layers -> given.withModel(layers.model())).orElse(given);
    double ramps = found.map(SampledLayers::misfit).orElse(0.0);
    Turn turn =
        problem.model() instanceof LayeredModel model
                && dipsAsOne(model)
                && !given.domain().freeTop()
            ? turned(
                problem,
                model,
                ROOM
                    * WaveSpeeds.of(model.layers().stream().map(WaveSpeeds::of)).slowest()
                    / frequency)
            : null;
    return new Choice(found.isPresent(), turn).of(given, ramps);
  }

  /** A mesh of {@link #problem}, along the case's own axes. */
  HexMesh restored(HexMesh mesh) {
    return choice.turn == null ? mesh : new Rotated(mesh, choice.turn.axes);
  }

  /** A position of the case, along the axes of {@link #problem}. */
  Vec3 turn(Vec3 position) {
    return choice.turn == null ? position : along(choice.turn.axes, position);
  }

  private static boolean dipsAsOne(LayeredModel model) {
    return !model.interfaces().isEmpty()
        && model.interfaces().stream().allMatch(top -> top instanceof Plane && !top.isHorizontal())
        && model.planes().stream()
            .allMatch(
                top -> top.normal().minus(model.planes().getFirst().normal()).length() < PARALLEL);
  }

  private static Turn turned(Problem problem, LayeredModel model, double room) {
    List<Material> layers = model.layers();
    List<Plane> planes = model.planes();
    // Elements can widen only downward, so the slower end goes on top.
    boolean flips =
        planes.size() == 1
            && WaveSpeeds.of(layers.getFirst()).slowest()
                > WaveSpeeds.of(layers.getLast()).slowest();
    Vec3 down = planes.getFirst().normal().times(flips ? -1 : 1);
    List<Vec3> wanted = wanted(problem);
    boolean section = problem.domain().is2D();
    Vec3 east = new Vec3(0, 1, 0);
    Jacobian axes =
        section
            ? new Jacobian(east.cross(down), east, down)
            : IntStream.range(0, AZIMUTHS)
                .mapToObj(n -> axes(down, Math.PI / 2 * n / AZIMUTHS))
                .min(
                    Comparator.comparingDouble(jacobian -> {
                      Bounds box = bounds(wanted, jacobian);
                      return (box.size(0) + 20 * room) * (box.size(1) + 20 * room);
                    }))
                .orElseThrow();
    Bounds box = bounds(wanted, axes);

    for (Plane plane : planes) {
      Vec3 on = Bounds.with(box.low(), 2, plane.point().dot(down));
      box = box.and(new Bounds(on, on));
    }
    Vec3 margin = new Vec3(room, section ? 0 : room, room);
    return new Turn(axes, flips, new Bounds(box.low().minus(margin), box.high().plus(margin)));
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
