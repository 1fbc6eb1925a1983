package org.stoneley.tomography.internal.predict;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.ray.SeismicPhase;
import org.stoneley.tomography.internal.ray.TracedRay;
import org.stoneley.tomography.internal.ray.Tracer;

/** Traces the rays of many picks in parallel, with a batch of picks in each task. */
public record Tracing(Tasks tasks, Listener listener) {
  /** About a tenth of a second of work. */
  private static final int BATCH = 256;

  /** Takes what is wanted from rays, on the node that traced them. */
  @FunctionalInterface
  public interface Extractor<R> extends Serializable {
    /** A function for one batch, which may keep working space. */
    Function<TracedRay, R> open(RayMedium medium);
  }

  /**
   * One pick's ray.
   *
   * @param time the ray's time without any station term, or NaN
   */
  public record Traced<R>(RayStatus status, double time, @Nullable R extract)
      implements Serializable {}

  private record Request(RayStatus status, @Nullable SeismicPhase phase, Vec3 source, Vec3 receiver)
      implements Serializable {}

  /** The rays' times and nothing more. */
  public List<Traced<Boolean>> times(
      String stage, RayMedium medium, List<Event> events, List<Pick> picks) {
    return all(stage, medium, events, picks, _ -> _ -> true);
  }

  public <R> List<Traced<R>> all(
      String stage,
      RayMedium medium,
      List<Event> events,
      List<Pick> picks,
      Extractor<R> extractor) {
    List<Traced<R>> results = new ArrayList<>(picks.size());
    each(stage, medium, events, picks, extractor, (traced, _) -> results.add(traced));
    return results;
  }

  /** Passes on each pick's result with its number, in order. */
  public <R> void each(
      String stage,
      RayMedium medium,
      List<Event> events,
      List<Pick> picks,
      Extractor<R> extractor,
      ObjIntConsumer<Traced<R>> results) {
    try (Shared<RayMedium> shared = tasks.share(medium)) {
      tasks.<List<Traced<R>>>run(
          Math.ceilDiv(picks.size(), BATCH),
          batch ->
              task(
                  shared,
                  picks.subList(batch * BATCH, Math.min(picks.size(), (batch + 1) * BATCH)).stream()
                      .map(pick -> request(events.get(pick.event()), pick, medium.ellipsoid()))
                      .toList(),
                  extractor),
          (traced, batch) -> {
            for (int i = 0; i < traced.size(); i++) {
              results.accept(traced.get(i), batch * BATCH + i);
            }
            listener.progress(stage, (long) batch * BATCH + traced.size(), picks.size());
          });
    }
  }

  private static Request request(Event event, Pick pick, ReferenceEllipsoid ellipsoid) {
    Position source = event.position();
    RayStatus status =
        source == null
            ? RayStatus.NO_ORIGIN
            : pick.phase() == null ? RayStatus.UNKNOWN_PHASE : RayStatus.OK;
    return new Request(
        status,
        pick.phase(),
        (source == null ? pick.site() : source).point(ellipsoid),
        pick.site().point(ellipsoid));
  }

  private static <R> Task<List<Traced<R>>> task(
      Shared<RayMedium> medium, List<Request> requests, Extractor<R> extractor) {
    return () -> {
      Tracer tracer = new Tracer(medium.get());
      Function<TracedRay, R> extract = extractor.open(medium.get());
      List<Traced<R>> results = new ArrayList<>();
      for (Request request : requests) {
        Tracer.Outcome outcome =
            request.phase() == null || request.status() != RayStatus.OK
                ? new Tracer.Outcome(request.status(), null)
                : tracer.trace(request.phase(), request.source(), request.receiver());
        TracedRay ray = outcome.ray();
        results.add(
            ray == null
                ? new Traced<>(outcome.status(), Double.NaN, null)
                : new Traced<>(RayStatus.OK, ray.time(), extract.apply(ray)));
      }
      return results;
    };
  }
}
