package org.stoneley.pool;

/**
 * A server or a host that is open. Any thread may close it, such as a shutdown hook.
 *
 * <pre>{@code
 * try (PoolService host = PoolHost.of(credential).open()) {
 *   host.serve();
 * }
 * }</pre>
 */
public interface PoolService extends AutoCloseable {
  /** Does its work on this thread, until it is closed. */
  void serve() throws InterruptedException;

  @Override
  void close();
}
