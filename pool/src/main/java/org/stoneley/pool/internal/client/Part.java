package org.stoneley.pool.internal.client;

import org.stoneley.parallel.task.Shared;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.grid.Serialization;

/**
 * Read-only data that an application shares among its pool tasks, such as a model. Their serialised
 * bytes are kept so that any node can be sent them, now or after the loss of a node.
 */
@SuppressWarnings("serial") // Only its number is ever written.
final class Part<T> implements Shared<T>, Serialization.Numbered {
  private final long number;
  private final T data;
  private final Backlog backlog;
  final SerializedPayload payload;

  Part(long number, T data, Backlog backlog) {
    this.number = number;
    this.data = data;
    this.backlog = backlog;
    payload = SerializedPayload.of(data, backlog);
  }

  /** The handle as the part that it is, if this backlog made it. */
  static Part<?> of(Object handle, Backlog backlog) {
    if (handle instanceof Part<?> part && part.backlog.equals(backlog)) {
      return part;
    }
    throw new Refusal("These shared data come from another connection. Share them with this one.");
  }

  @Override
  public long number() {
    return number;
  }

  @Override
  public T get() {
    return data;
  }

  @Override
  public void close() {
    backlog.forget(this);
  }
}
