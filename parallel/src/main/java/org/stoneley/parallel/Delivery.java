package org.stoneley.parallel;

import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.internal.transport.Mail;
import org.stoneley.parallel.internal.transport.Parcels;

/**
 * An object on its way from another rank.
 *
 * <pre>{@code
 * Delivery<String> word = ranks.startReceiveObject(String.class, 0, 1);
 * System.out.println(word.await());
 * }</pre>
 */
public final class Delivery<T> {
  private final Class<T> type;
  private final Mail.Arrival arrival;
  private @Nullable T value;

  Delivery(Class<T> type, Mail.Arrival arrival) {
    this.type = type;
    this.arrival = arrival;
  }

  /** Returns at once. Each call also moves the message along. */
  public boolean isDone() {
    return arrival.test();
  }

  /** Waits for the object. Each call returns the same one. */
  public T await() {
    if (value == null) {
      arrival.await();
      value = type.cast(Parcels.unwrap(arrival.bytes()));
    }
    return value;
  }
}
