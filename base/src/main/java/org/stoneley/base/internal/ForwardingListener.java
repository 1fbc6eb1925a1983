package org.stoneley.base.internal;

import org.stoneley.base.Listener;

/**
 * Passes every message and all progress to another listener. A subclass adds what else it hears.
 */
public abstract class ForwardingListener implements Listener {
  private final Listener next;

  protected ForwardingListener(Listener next) {
    this.next = next;
  }

  @Override
  public void warning(String message) {
    next.warning(message);
  }

  @Override
  public void notice(String message) {
    next.notice(message);
  }

  @Override
  public void failure(String message) {
    next.failure(message);
  }

  @Override
  public void progress(String stage, long done, long total) {
    next.progress(stage, done, total);
  }
}
