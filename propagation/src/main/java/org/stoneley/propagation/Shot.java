package org.stoneley.propagation;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.stoneley.base.internal.Require;
import org.stoneley.formats.BadValueException;

/**
 * Sources that fire together, and the receivers that record them.
 *
 * {@snippet :
 * Shot shot = Shot.of(Source.pressure(new Vec3(500, 250, 10), Wavelet.ricker(12)), receivers);
 * }
 */
public record Shot(List<Source> sources, List<Receiver> receivers) implements Serializable {
  /** The most receivers of one shot. */
  public static final int MOST_RECEIVERS = 100_000;

  public Shot {
    sources = List.copyOf(sources);
    receivers = List.copyOf(receivers);
    if (sources.isEmpty()) {
      throw new BadValueException("sources", "a shot needs a source.");
    }
    if (receivers.isEmpty() || receivers.size() > MOST_RECEIVERS) {
      throw new BadValueException(
          "receivers",
          "there are %s. Give from 1 to %s.".formatted(receivers.size(), MOST_RECEIVERS));
    }
    // Only the strongest counts, since the points of a fault may taper to nothing.
    Require.strength("sources", sources.stream().mapToDouble(Source::strength).max().orElseThrow());
    Set<String> names = new HashSet<>();
    for (Receiver receiver : receivers) {
      if (!names.add(receiver.name())) {
        throw new BadValueException(
            "receivers", "two receivers are named \"" + receiver.name() + "\". Rename one.");
      }
    }
  }

  public static Shot of(Source source, List<Receiver> receivers) {
    return new Shot(List.of(source), receivers);
  }
}
