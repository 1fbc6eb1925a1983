package org.stoneley.pool.internal.identity;

import java.util.HashMap;
import java.util.Map;

/**
 * The credentials that are no longer good. They go by name, so that one can be revoked whose file
 * is lost, or whose issue was never recorded.
 *
 * @param generations for each name, the first generation that is still good
 */
public record Revocations(Map<String, Integer> generations) {
  public static final Revocations NONE = new Revocations(Map.of());

  public Revocations {
    generations = Map.copyOf(generations);
  }

  public boolean cover(Member member) {
    return member.generation() < generations.getOrDefault(member.name(), 0);
  }

  /** Those of both, so that no late or stale list lets a member back in. */
  public Revocations and(Revocations other) {
    Map<String, Integer> both = new HashMap<>(generations);
    other.generations.forEach((name, generation) -> both.merge(name, generation, Math::max));
    return new Revocations(both);
  }
}
