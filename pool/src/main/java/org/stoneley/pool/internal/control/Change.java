package org.stoneley.pool.internal.control;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requests by which users change a running pool: an application's priority, nodes or stop, and
 * a host's policy. A null leaves a thing as it is.
 */
public final class Change {
  private Change() {}

  public record OfApplication(
      String id, @Nullable Integer priority, @Nullable Integer mostNodes, @Nullable Boolean stop) {}

  /**
   * A change of a host's policy.
   *
   * @param override a number of processors, {@code all}, or {@code none} to follow the rules again
   * @param seconds how long the override lasts; for good without it
   */
  public record OfPolicy(
      String host,
      @Nullable List<String> rules,
      @Nullable String override,
      @Nullable Long seconds) {}
}
