package org.stoneley.parallel.task;

import java.io.Serializable;

/**
 * A small handle on large read-only data. Tasks hold the handle, and the data travel once to each
 * node that asks for them.
 *
 * <pre>{@code
 * try (Shared<double[]> model = tasks.share(speeds)) {
 *   List<Double> misfits = tasks.map(100, trial -> () -> misfit(model.get(), trial));
 * }
 * }</pre>
 */
public interface Shared<T> extends Serializable, AutoCloseable {
  /** The data, which nobody may change. */
  T get();

  /** Frees the nodes' copies. No task that holds this handle may run afterwards. */
  @Override
  void close();
}
