package org.stoneley.parallel.task;

import java.io.Serializable;
import java.util.concurrent.Callable;

/**
 * A piece of work that may be copied to another process, and run again if that process dies. Its
 * result must be serialisable, and depend only on what the task holds. It reaches large data
 * through a {@link Shared}.
 *
 * <pre>{@code
 * Task<Double> task = () -> misfit(model.get(), trial);
 * }</pre>
 */
@FunctionalInterface
public interface Task<R> extends Callable<R>, Serializable {}
