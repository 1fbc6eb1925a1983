package org.stoneley.propagation.internal.method;

import static org.stoneley.base.internal.Numbers.show;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.stoneley.base.Surface;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Domain;

/**
 * The interfaces that a planned mesh follows, from the top down. A later model may lack some of
 * them. It may have no other, since that would cut through elements.
 */
public record MeshedInterfaces(Domain domain, List<Surface> surfaces) {
  /** Surfaces are the same if their depths agree to this share of the domain's height. */
  private static final double SAME = 1e-6;

  /** The index of the first of these, from an index on, that is a surface. */
  public OptionalInt find(Surface surface, int from) {
    return IntStream.range(from, surfaces.size())
        .filter(n -> coincide(surfaces.get(n), surface))
        .findFirst();
  }

  /** The refusal of a model with a surface, such as "an interface", that is none of these. */
  public BadValueException unfollowed(String what, Surface surface) {
    return refusal(
        "it has %s %s, and the mesh follows %s"
            .formatted(
                what,
                describe(surface),
                surfaces.isEmpty()
                    ? "none"
                    : "only the planned model's, "
                        + Planning.some(surfaces.stream().map(this::describe).toList())));
  }

  /** The refusal of a model that the mesh cannot hold, for a cause given as a clause. */
  public static BadValueException refusal(String cause) {
    return new BadValueException("model", cause + ". Plan a new propagator with this model.");
  }

  /** Where a surface lies, such as "at z = 75 m". */
  public String describe(Surface surface) {
    DoubleSummaryStatistics depths =
        domain.places(List.of(surface)).mapToDouble(surface::depthAt).summaryStatistics();
    return depths.getMin() == depths.getMax()
        ? "at z = %s m".formatted(show(depths.getMin()))
        : "between z = %s and %s m".formatted(show(depths.getMin()), show(depths.getMax()));
  }

  private boolean coincide(Surface one, Surface other) {
    return one.equals(other)
        || domain
            .places(List.of(one, other))
            .allMatch(at -> Math.abs(one.depthAt(at) - other.depthAt(at)) <= SAME * domain.size(2));
  }
}
