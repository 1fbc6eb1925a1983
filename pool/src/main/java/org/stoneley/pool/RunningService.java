package org.stoneley.pool;

/** Adapts a pool's open server or host to the public {@link PoolService} interface. */
record RunningService(Serving serving, Runnable stop) implements PoolService {
  interface Serving {
    void run() throws InterruptedException;
  }

  @Override
  public void serve() throws InterruptedException {
    serving.run();
  }

  @Override
  public void close() {
    stop.run();
  }
}
