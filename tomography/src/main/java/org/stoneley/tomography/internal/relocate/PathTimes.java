package org.stoneley.tomography.internal.relocate;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.LocalRays;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.SeismicPhase;
import org.stoneley.tomography.internal.ray.SourceTimes;

/**
 * The predicted time along each of the {@link Paths}, as the events move. A ray is traced again
 * only when its event has left the point where it was last traced, and is linear in between.
 */
final class PathTimes {
  /** In km. Over this move, the time at a station 2 km off is linear to 0.01 ms. */
  private static final double LINEAR = 0.01;

  /**
   * The same for bent rays, which are dear, and are themselves no better than the 0.1 ms that it
   * costs.
   */
  private static final double LINEAR_IF_BENT = 0.04;

  /** Rays for a task, of about a tenth of a second: in a radial model, and where they are bent. */
  private static final int LOCAL_BATCH = 30_000;

  private static final int BENT_BATCH = 256;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Request(Position source, Position[] sites, SeismicPhase[] phases)
      implements Serializable {}

  /** For each ray, the derivatives of its time for a move north, east and down. */
  final float[] slopes;

  /** For each ray, its time with its event's shift of origin time, or NaN. */
  final double[] predicted;

  private final Paths paths;
  private final List<Event> events;
  private final RayMedium medium;
  private final Tasks tasks;
  private final double[] traced;

  /** For each ray, what is added to its traced time, or nothing. */
  private double[] corrections = new double[0];

  /** The moves at which each event's rays were traced. */
  private final double[] anchors;

  PathTimes(Paths paths, List<Event> events, RayMedium medium, Tasks tasks) {
    this.paths = paths;
    this.events = events;
    this.medium = medium;
    this.tasks = tasks;
    slopes = new float[3 * paths.count()];
    predicted = new double[paths.count()];
    traced = new double[paths.count()];
    anchors = new double[4 * events.size()];
    Arrays.fill(anchors, Double.POSITIVE_INFINITY);
  }

  /** Takes seconds for each ray, before any is traced. */
  void correct(double[] seconds) {
    corrections = seconds;
  }

  /** An event's place after its move. */
  Position position(int event, double[] moves) {
    return Objects.requireNonNull(events.get(event).position())
        .moved(moves[4 * event], moves[4 * event + 1], moves[4 * event + 2], medium.ellipsoid());
  }

  /** Takes each event's move north, east and down in km, and of its origin time in s. */
  void moveTo(double[] moves, int[] clustered) {
    boolean radial = medium.reference().isRadial();
    double linear = radial ? LINEAR : LINEAR_IF_BENT;
    int[] stale =
        IntStream.of(clustered).filter(event -> distance(moves, anchors, event) > linear).toArray();
    int perEvent = 1 + paths.count() / Math.max(1, events.size());
    int batch = Math.ceilDiv(radial ? LOCAL_BATCH : BENT_BATCH, perEvent);
    IntFunction<IntStream> members =
        n -> Arrays.stream(stale, n * batch, Math.min(stale.length, (n + 1) * batch));
    try (Shared<RayMedium> shared = tasks.share(medium)) {
      tasks.<double[]>run(
          Math.ceilDiv(stale.length, batch),
          n -> task(shared, members.apply(n).mapToObj(event -> request(event, moves)).toList()),
          (results, n) -> keep(members.apply(n).toArray(), results, moves));
    }
    for (int ray = 0; ray < predicted.length; ray++) {
      int at = 4 * paths.event(ray);
      predicted[ray] = traced[ray] + moves[at + 3];
      for (int axis = 0; axis < 3; axis++) {
        predicted[ray] += slopes[3 * ray + axis] * (moves[at + axis] - anchors[at + axis]);
      }
    }
  }

  /** Between two moves of an event, in km. */
  static double distance(double[] a, double[] b, int event) {
    int at = 4 * event;
    return new Vec3(a[at] - b[at], a[at + 1] - b[at + 1], a[at + 2] - b[at + 2]).length();
  }

  private Request request(int event, double[] moves) {
    int[] rays = paths.of(event);
    Position[] sites = new Position[rays.length];
    SeismicPhase[] phases = new SeismicPhase[rays.length];
    Arrays.setAll(sites, k -> paths.site(rays[k]));
    Arrays.setAll(phases, k -> paths.channel(rays[k]).phase());
    return new Request(position(event, moves), sites, phases);
  }

  private void keep(int[] members, double[] results, double[] moves) {
    int next = 0;
    for (int event : members) {
      System.arraycopy(moves, 4 * event, anchors, 4 * event, 4);
      for (int ray : paths.of(event)) {
        for (int axis = 0; axis < 3; axis++) {
          slopes[3 * ray + axis] = (float) results[next++];
        }
        traced[ray] = results[next++] + (corrections.length == 0 ? 0 : corrections[ray]);
      }
    }
  }

  /** Gives each ray's three derivatives, and then its time. */
  private static Task<double[]> task(Shared<RayMedium> medium, List<Request> requests) {
    return () -> {
      SourceTimes rays = new SourceTimes(medium.get());
      ReferenceEllipsoid ellipsoid = medium.get().ellipsoid();
      Map<Position, LocalRays.End> ends = new HashMap<>();
      Function<Position, LocalRays.End> end = at -> rays.end(at.point(ellipsoid));
      double[] results = new double[4 * requests.stream().mapToInt(r -> r.sites.length).sum()];
      int next = 0;
      for (Request request : requests) {
        LocalRays.End source = end.apply(request.source);
        for (int k = 0; k < request.sites.length; k++, next += 4) {
          double[] one = new double[4];
          one[3] =
              rays.time(
                  request.phases[k], source, ends.computeIfAbsent(request.sites[k], end), one);
          System.arraycopy(one, 0, results, next, 4);
        }
      }
      return results;
    };
  }
}
