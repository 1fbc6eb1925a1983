package org.stoneley.imaging.internal.shots;

import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.VelocityModel;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.waves.AdjointSetup;

/** Runs shots as tasks: on a pool if there is one, and else on threads of this process. */
public final class TaskExecutor implements ShotExecutor {
  private record Planned(Tasks tasks, OpenPropagators own, Shared<OpenPropagators> shared) {}

  private final @Nullable Tasks pool;
  private @Nullable Planned planned;
  private OpenPropagators.@Nullable Version latest;

  /** The caller closes the pool. */
  public TaskExecutor(@Nullable Tasks pool) {
    this.pool = pool;
  }

  @Override
  public void use(AdjointSetup setup, int atOnce) {
    close();
    Tasks tasks = pool != null ? pool : atOnce == 1 ? Tasks.sequential() : Tasks.concurrent(atOnce);
    var own = new OpenPropagators(setup);
    planned = new Planned(tasks, own, tasks.share(own));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Comparing two models would read all their samples.
  public <R> void run(VelocityModel model, List<ShotTask<R>> tasks, ObjIntConsumer<R> results) {
    if (latest == null || latest.model() != model) {
      latest = new OpenPropagators.Version(latest == null ? 0 : latest.number() + 1, model);
    }
    Planned now = Objects.requireNonNull(planned);
    Shared<OpenPropagators> propagators = now.shared;
    try (Shared<OpenPropagators.Version> version = now.tasks.share(latest)) {
      now.tasks.<R>run(
          tasks.size(),
          index -> {
            ShotTask<R> task = tasks.get(index);
            return () -> propagators.get().run(version.get(), task);
          },
          results);
    }
  }

  @Override
  public void close() {
    if (planned != null) {
      planned.shared.close();
      planned.own.close();
      if (pool == null) {
        planned.tasks.close();
      }
    }
    planned = null;
  }
}
