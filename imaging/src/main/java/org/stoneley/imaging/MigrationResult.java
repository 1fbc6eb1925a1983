package org.stoneley.imaging;

import static org.stoneley.base.internal.Numbers.show;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import org.stoneley.earth.RegularGrid;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.imaging.internal.run.ImagingState;
import org.stoneley.imaging.internal.run.RtmRecord;

/**
 * The image that a {@link Migration} made.
 *
 * {@snippet :
 * float peak = result.image()[result.grid().index(250, 0, 60)];
 * }
 */
public final class MigrationResult {
  private final RegularGrid grid;
  private final ImagingState state;
  private final RtmRecord record;

  MigrationResult(RegularGrid grid, ImagingState state) {
    this.grid = grid;
    this.state = state;
    record = state.values(RtmRecord.class);
  }

  /** That of the case's model. */
  public RegularGrid grid() {
    return grid;
  }

  /**
   * Positive where impedance rises downward, with z fastest. After least squares it is the
   * reflection coefficient from one sample to the next, within the band. Without, its scale is
   * arbitrary.
   */
  public float[] image() {
    return state.array("image").clone();
  }

  /** How strongly the sources light each sample, over the median. */
  public float[] illumination() {
    return overMedian(state.array("illumination"));
  }

  /** The band's upper edge, in Hz. */
  public double frequency() {
    return record.frequency();
  }

  /** The share of the reflections' energy that is left after each iteration of least squares. */
  public List<Double> residuals() {
    double first = record.residuals().getFirst();
    return record.residuals().stream().skip(1).map(left -> first > 0 ? left / first : 0).toList();
  }

  /** Facts for people to read, by label. Their wording may change. */
  public SequencedMap<String, String> describe() {
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("band", "up to " + show(frequency()) + " Hz");
    if (!residuals().isEmpty()) {
      facts.put(
          "residual",
          "%s of the reflections' energy, after %s iterations"
              .formatted(show(residuals().getLast(), 3), residuals().size()));
    }
    return facts;
  }

  /** For the report. */
  Map<String, Object> figures() {
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("polarity", record.polarity());
    figures.put("frequency_hz", frequency());
    figures.put("spacing_m", record.spacing());
    figures.put("residuals", residuals());
    figures.put("illumination", spread(illumination()));
    return figures;
  }

  /** Over the median of the values that are not 0. */
  static float[] overMedian(float[] values) {
    double median = GridArrays.median(values, values);
    return GridArrays.of(values.length, n -> median > 0 ? values[n] / median : 0);
  }

  /** The lowest and the highest tenth of the values that are not 0 lie past these. */
  static Map<String, Float> spread(float[] values) {
    double[] sorted = GridArrays.masked(values, values).sorted().toArray();
    return sorted.length == 0
        ? Map.of()
        : new TreeMap<>(
            Map.of(
                "lower_decile",
                (float) sorted[sorted.length / 10],
                "upper_decile",
                (float) sorted[sorted.length - 1 - sorted.length / 10]));
  }
}
