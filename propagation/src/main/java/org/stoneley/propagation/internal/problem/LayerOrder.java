package org.stoneley.propagation.internal.problem;

import static org.stoneley.base.internal.Numbers.show;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.stoneley.base.Surface;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Domain;

/**
 * Checks that a model's layers are listed from the top down, and that their tops pass through the
 * domain.
 */
public final class LayerOrder {
  private LayerOrder() {}

  /** Refuses a top that hides an earlier layer, and gives a warning if it misses the domain. */
  public static Optional<String> check(Surface top, List<Surface> earlier, Domain domain) {
    for (int i = 0; i < earlier.size(); i++) {
      Surface other = earlier.get(i);
      if (domain.places(List.of(top, other)).allMatch(at -> top.depthAt(at) <= other.depthAt(at))) {
        throw new BadValueException(
            "top",
            "this is nowhere below the top of layer %s, which it would hide. List the layers from the top down; z points down."
                .formatted(i + 2));
      }
    }
    DoubleSummaryStatistics depths =
        domain.places(List.of(top)).mapToDouble(top::depthAt).summaryStatistics();
    return depths.getMin() > domain.high().z() || depths.getMax() < domain.low().z()
        ? Optional.of(
            "this interface lies outside the domain (z from %s to %s m), so the traces will lack its reflections."
                .formatted(show(domain.low().z()), show(domain.high().z())))
        : Optional.empty();
  }
}
