package org.stoneley.imaging;

import java.util.Locale;
import java.util.stream.Stream;
import org.stoneley.formats.BadValueException;

/**
 * How an inversion compares predicted traces with recorded ones.
 *
 * {@snippet :
 * inversion.misfit(WaveformMisfit.ROBUST);
 * }
 */
public enum WaveformMisfit {
  /** The squared difference. It resolves best, where the amplitudes can be trusted. */
  LEAST_SQUARES,

  /** Ignores each trace's gain, and counts outliers by their size and not by its square. */
  ROBUST,

  /** That of adaptive waveform inversion. It skips no cycle, and resolves less. */
  ADAPTIVE;

  /** The misfit of a name in a case file, in any letter case. */
  public static WaveformMisfit named(String name) {
    return Stream.of(values())
        .filter(misfit -> misfit.toString().equalsIgnoreCase(name.strip().replace('-', '_')))
        .findFirst()
        .orElseThrow(() ->
            new BadValueException(
                "misfit", "\"" + name + "\" is unknown. Give least_squares, robust or adaptive."));
  }

  /** The name in case files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
