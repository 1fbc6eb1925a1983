package org.stoneley.imaging.internal.data;

import static org.stoneley.base.internal.Numbers.show;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.internal.signal.Series;

/**
 * All the shots that are imaged, in memory.
 *
 * @param interval the seconds between samples
 * @param from the first time after a shot that is used
 * @param to the last
 */
public record RecordedData(
    List<ShotRecord> shots,
    double interval,
    double from,
    double to,
    boolean estimatesWavelet,
    LeftOut leftOut) {
  /** The traces that are not used, by cause. */
  public record LeftOut(int dead, int notFinite) {
    /** A sentence, if there are any. */
    public Optional<String> warning() {
      return dead + notFinite == 0
          ? Optional.empty()
          : Optional.of(
              "Traces are left out: %s dead or all zero, and %s with samples that are not finite."
                  .formatted(Numbers.count(dead), Numbers.count(notFinite)));
    }
  }

  /** Sorts live traces from the others, and counts those. */
  public static final class Triage {
    private int dead;
    private int notFinite;

    public boolean isLive(float[] samples, boolean markedDead) {
      float peak = Series.peak(samples);
      if (markedDead || peak == 0) {
        dead++;
      } else if (!Float.isFinite(peak)) {
        notFinite++;
      }
      return !markedDead && peak > 0 && Float.isFinite(peak);
    }

    public LeftOut leftOut() {
      return new LeftOut(dead, notFinite);
    }
  }

  public RecordedData {
    shots = shots.stream().filter(shot -> !shot.channels().isEmpty()).toList();
    if (shots.isEmpty()) {
      throw new BadInputException(
          "No trace is left to use: all are dead, not finite, or outside the offsets.");
    }
    to =
        Math.min(
            to,
            shots.stream()
                .flatMap(shot -> shot.channels().stream())
                .mapToDouble(channel -> channel.start() + (channel.samples().length - 1) * interval)
                .max()
                .orElseThrow());
    if (!(to > from + interval)) {
      throw new BadValueException(
          "times", "the traces end at %s s, which leaves no time to use.".formatted(show(to)));
    }
  }

  /** All the times from each shot on. */
  public static RecordedData of(
      List<ShotRecord> shots, double interval, boolean estimatesWavelet, LeftOut leftOut) {
    return new RecordedData(
        shots, interval, 0, Double.POSITIVE_INFINITY, estimatesWavelet, leftOut);
  }

  public RecordedData withOffsets(double least, double greatest) {
    return with(shot ->
        shot.with(
            shot.channels().stream()
                .filter(channel ->
                    Math.abs(channel.offset()) >= least && Math.abs(channel.offset()) <= greatest)
                .toList()));
  }

  public RecordedData withTimes(double first, double last) {
    return new RecordedData(
        shots, interval, Math.max(from, first), Math.min(to, last), estimatesWavelet, leftOut);
  }

  public RecordedData estimatingWavelet() {
    return new RecordedData(shots, interval, from, to, true, leftOut);
  }

  RecordedData with(UnaryOperator<ShotRecord> change) {
    return new RecordedData(
        shots.stream().map(change).toList(), interval, from, to, estimatesWavelet, leftOut);
  }

  public int traces() {
    return shots.stream().mapToInt(shot -> shot.channels().size()).sum();
  }
}
