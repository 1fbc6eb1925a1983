package org.stoneley.imaging.internal.shots;

import java.util.List;
import java.util.function.ObjIntConsumer;
import org.stoneley.earth.VelocityModel;
import org.stoneley.waves.AdjointSetup;

/**
 * Where shots run. Results come in the order of their tasks, so sums have the same bits anywhere.
 */
public interface ShotExecutor extends AutoCloseable {
  /** The plan for the shots that follow. Each process runs so many of them at once. */
  void use(AdjointSetup setup, int atOnce);

  /** Runs tasks in a model, and passes on each result with its index, on the calling thread. */
  <R> void run(VelocityModel model, List<ShotTask<R>> tasks, ObjIntConsumer<R> results);

  @Override
  void close();
}
