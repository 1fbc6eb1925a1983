package org.stoneley.tomography.internal.predict;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.Medium;
import org.stoneley.tomography.internal.ray.Phase;
import org.stoneley.tomography.internal.ray.Status;
import org.stoneley.tomography.internal.ray.TracedRay;
import org.stoneley.tomography.internal.ray.Tracer;

/** Traces the rays of many picks, a batch a task. */
public record Tracing(Tasks tasks, Observer observer) {
  /** About a tenth of a second of work. */
  private static final int BATCH = 256;

  /** Takes what is wanted from rays, on the node that traced them. */
  @FunctionalInterface
  public interface Extractor<R> extends Serializable {
    /** A function for one batch, which may keep working space. */
    Function<TracedRay, R> open(Medium medium);
  }

  /**
   * One pick's ray.
   *
   * @param time the ray's time without any station term, or NaN
   */
  public record Traced<R>(Status status, double time, @Nullable R extract)
      implements Serializable {}

  private record Request(Status status, @Nullable Phase phase, Vec3 source, Vec3 receiver)
      implements Serializable {}

  /** The rays' times and nothing more. */
  public List<Traced<Boolean>> times(
      String stage, Medium medium, List<Event> events, List<Pick> picks) {
    return all(stage, medium, events, picks, _ -> _ -> true);
  }

  public <R> List<Traced<R>> all(
      String stage, Medium medium, List<Event> events, List<Pick> picks, Extractor<R> extractor) {
    List<Traced<R>> results = new ArrayList<>(picks.size());
    each(stage, medium, events, picks, extractor, (traced, _) -> results.add(traced));
    return results;
  }

  /** Passes on each pick's result with its number, in order. */
  public <R> void each(
      String stage,
      Medium medium,
      List<Event> events,
      List<Pick> picks,
      Extractor<R> extractor,
      ObjIntConsumer<Traced<R>> results) {
    try (Shared<Medium> shared = tasks.share(medium)) {
      tasks.<List<Traced<R>>>run(
          Math.ceilDiv(picks.size(), BATCH),
          batch ->
              task(
                  shared,
                  picks.subList(batch * BATCH, Math.min(picks.size(), (batch + 1) * BATCH)).stream()
                      .map(pick -> request(events.get(pick.event()), pick, medium.figure()))
                      .toList(),
                  extractor),
          (traced, batch) -> {
            for (int i = 0; i < traced.size(); i++) {
              results.accept(traced.get(i), batch * BATCH + i);
            }
            observer.progress(stage, (long) batch * BATCH + traced.size(), picks.size());
          });
    }
  }

  private static Request request(Event event, Pick pick, Figure figure) {
    Position source = event.position();
    Status status =
        source == null ? Status.NO_ORIGIN : pick.phase() == null ? Status.UNKNOWN_PHASE : Status.OK;
    return new Request(
        status,
        pick.phase(),
        (source == null ? pick.site() : source).point(figure),
        pick.site().point(figure));
  }

  private static <R> Task<List<Traced<R>>> task(
      Shared<Medium> medium, List<Request> requests, Extractor<R> extractor) {
    return () -> {
      Tracer tracer = new Tracer(medium.get());
      Function<TracedRay, R> extract = extractor.open(medium.get());
      List<Traced<R>> results = new ArrayList<>();
      for (Request request : requests) {
        Tracer.Outcome outcome =
            request.phase() == null || request.status() != Status.OK
                ? new Tracer.Outcome(request.status(), null)
                : tracer.trace(request.phase(), request.source(), request.receiver());
        TracedRay ray = outcome.ray();
        results.add(
            ray == null
                ? new Traced<>(outcome.status(), Double.NaN, null)
                : new Traced<>(Status.OK, ray.time(), extract.apply(ray)));
      }
      return results;
    };
  }
}
