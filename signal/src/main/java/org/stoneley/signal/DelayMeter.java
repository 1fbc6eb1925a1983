package org.stoneley.signal;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.PhaseArrival;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.Options;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.internal.journal.ResumableJob;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.signal.internal.detect.Archive;
import org.stoneley.signal.internal.detect.BandPass;
import org.stoneley.signal.internal.detect.DetectionFiles;
import org.stoneley.signal.internal.detect.PairDelays;
import org.stoneley.signal.internal.detect.Windowing;

/**
 * Measures delays between a catalogue's events, by correlating their waveforms around the picks. It
 * pairs the events itself, and writes a table that relocation reads. It is immutable: each setter
 * returns a new one.
 *
 * <pre>{@code
 * try (Tasks tasks = Tasks.concurrent()) {
 *   long count =
 *       DelayMeter.of(Picks.in(Path.of("picks.xml")).arrivals(Listener.LOG))
 *           .band(2, 15)
 *           .run(List.of(Path.of("waveforms")), Path.of("delays.csv"), tasks);
 * }
 * }</pre>
 */
public final class DelayMeter {
  private static final class Chosen extends Options<Chosen> {
    List<PhaseArrival> picks = List.of();
    @Nullable BandPass band;
    double length = Double.NaN;
    double maxLag = Windowing.DEFAULT_MAX_LAG;
    double minCorrelation = Windowing.DEFAULT_LEAST;
    boolean force;
    boolean resume;
    Listener listener = Listener.LOG;
  }

  private final Chosen chosen;

  private DelayMeter(Chosen chosen) {
    this.chosen = chosen;
  }

  /**
   * Measures at these picks of P and S. Events are paired by their places if all have one, or else
   * by their order.
   */
  public static DelayMeter of(List<PhaseArrival> picks) {
    return new DelayMeter(new Chosen()).with(copy -> copy.picks = List.copyOf(picks));
  }

  /** Filters the waveforms between two frequencies in Hz. By default they are not filtered. */
  public DelayMeter band(double low, double high) {
    return with(copy -> copy.band = new BandPass(low, high));
  }

  /**
   * The seconds of a window. By default it is three of the band's longest periods, and at least 1.
   */
  public DelayMeter length(double seconds) {
    return with(copy -> copy.length = seconds);
  }

  /** The most seconds by which a delay may differ from that of the picks. The default is 0.2. */
  public DelayMeter maxLag(double seconds) {
    return with(copy -> copy.maxLag = seconds);
  }

  /** The correlation that a delay needs. The default is 0.6. */
  public DelayMeter minCorrelation(double correlation) {
    return with(copy -> copy.minCorrelation = correlation);
  }

  /** Whether an earlier result may be replaced. It stays until the new one is whole. */
  public DelayMeter force(boolean force) {
    return with(copy -> copy.force = force);
  }

  /** Whether to go on from the tasks that a stopped job finished, in {@code OUTPUT.checkpoint}. */
  public DelayMeter resume(boolean resume) {
    return with(copy -> copy.resume = resume);
  }

  /** Who hears of progress and warnings. By default warnings go to {@link Listener#LOG}. */
  public DelayMeter listener(Listener listener) {
    return with(copy -> copy.listener = listener);
  }

  /**
   * Writes the delays in some miniSEED or SAC files or folders, and gives their number.
   *
   * @throws BadInputException if a setting or the output is refused, or under two events have
   *     waveforms
   */
  public long run(List<Path> data, Path output, Tasks tasks) {
    Listener listener = chosen.listener;
    Windowing how = new Windowing(chosen.band, chosen.length, chosen.maxLag, chosen.minCorrelation);
    ResumableJob job =
        new ResumableJob(List.of(output), data, chosen.force, chosen.resume, listener);
    return job.run(
        () -> List.of(how, chosen.picks) + job.stamps(data),
        PairDelays.class,
        tasks,
        kept -> {
          Archive archive = new Archive(job.filesIn(data), listener::warning);
          PairDelays pairs = new PairDelays(chosen.picks, List.of(archive), how, listener);
          archive.finish();
          report(pairs.withoutWaveforms(), pairs.events());
          long count =
              DetectionFiles.writeDelays(
                  output, rows -> pairs.measure(_ -> List.of(), kept, listener, rows));
          listener.notice("Delays: " + Numbers.count(count) + ".");
          return count;
        });
  }

  private void report(List<String> without, int events) {
    if (events - without.size() < 2) {
      throw new BadInputException(
          "Under two events have waveforms at their picks of P and S. Check the stations' names and the dates.");
    }
    if (!without.isEmpty()) {
      chosen.listener.warning(
          (without.size() == 1
                  ? "%s event has no waveforms at its picks, and gets no delays: %s."
                  : "%s events have no waveforms at their picks, and get no delays: %s.")
              .formatted(Numbers.count(without.size()), Numbers.some(without)));
    }
  }

  private DelayMeter with(Consumer<Chosen> change) {
    return new DelayMeter(chosen.with(change));
  }
}
