package org.stoneley.propagation;

import java.io.Serializable;
import java.util.List;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;

/**
 * The shots of a survey, with the domain that they lie in and the time axis of their traces. Each
 * shot has its own receivers, so a spread may move.
 *
 * {@snippet :
 * Acquisition land = Acquisition.fixedSpread(domain, TimeAxis.of(2, 0.004), sources, geophones);
 * Acquisition marine = new Acquisition(domain, TimeAxis.of(2, 0.004), shotsWithTheirStreamers);
 * }
 */
public record Acquisition(Domain domain, TimeAxis time, List<Shot> shots) implements Serializable {
  /** Refuses a source or receiver outside the domain, by its shot, counted from 1. */
  public Acquisition {
    shots = List.copyOf(shots);
    if (shots.isEmpty()) {
      throw new BadValueException("shots", "an acquisition needs a shot.");
    }
    for (int n = 0; n < shots.size(); n++) {
      try {
        check(domain, time, shots.get(n));
      } catch (BadValueException e) {
        throw shots.size() == 1
            ? e
            : new BadInputException("shot " + (n + 1) + ", " + e.getMessage(), e);
      }
    }
  }

  /** A shot for each source, all recorded by the same receivers. */
  public static Acquisition fixedSpread(
      Domain domain, TimeAxis time, List<? extends Source> sources, List<Receiver> receivers) {
    List<Receiver> shared = List.copyOf(receivers);
    return new Acquisition(
        domain, time, sources.stream().map(source -> Shot.of(source, shared)).toList());
  }

  private static void check(Domain domain, TimeAxis time, Shot shot) {
    for (int n = 0; n < shot.sources().size(); n++) {
      var _ = domain.inside("source " + (n + 1), shot.sources().get(n).position());
    }
    for (Receiver receiver : shot.receivers()) {
      var _ = domain.inside("receiver " + receiver.name(), receiver.position());
    }
    time.requireAfter(
        shot.sources().stream().mapToDouble(s -> s.wavelet().onset()).min().orElseThrow());
  }
}
