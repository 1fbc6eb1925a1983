package org.stoneley.pool;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.control.Change;

/**
 * A change of how many processors a host gives, and when. It is immutable: each setter returns a
 * new one. What is not set stays as it is.
 *
 * <pre>{@code
 * control.change(PolicyChange.of("lab-3").rules(List.of("mon-fri 8:00-18:00 2")));
 * }</pre>
 */
public final class PolicyChange {
  final Change.OfPolicy request;

  private PolicyChange(
      String host,
      @Nullable List<String> rules,
      @Nullable String override,
      @Nullable Long seconds) {
    request = new Change.OfPolicy(host, rules, override, seconds);
  }

  /** No change yet, to the host of this name. */
  public static PolicyChange of(String host) {
    return new PolicyChange(host, null, null, null);
  }

  /**
   * Replaces the host's rules, of which the last that fits wins. The one rule "all" clears them.
   */
  public PolicyChange rules(List<String> rules) {
    return new PolicyChange(
        request.host(), List.copyOf(rules), request.override(), request.seconds());
  }

  /** Gives a number of processors, or "all", whatever the rules. "none" ends that. */
  public PolicyChange override(String processors) {
    return new PolicyChange(request.host(), request.rules(), processors, request.seconds());
  }

  /** How long the override lasts. By default it is for good. */
  public PolicyChange lasting(Duration time) {
    return new PolicyChange(request.host(), request.rules(), request.override(), time.toSeconds());
  }
}
