package org.stoneley.pool;

/** Gives a server or a host its public face. */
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
