package org.stoneley.tomography;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.Options;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.internal.journal.ResumableJob;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.invert.InversionFingerprint;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.StationTerms;
import org.stoneley.tomography.internal.relocate.LinkedEvents;

/** The inputs and settings that every job on picks and a model has, and how such a job starts. */
abstract class PickJobOptions<T extends PickJobOptions<T>> extends Options<T> {
  final Picks picks;
  final Model model;
  private final RequiredColumns columns;
  @Nullable Path delays;
  boolean force;
  boolean resume;
  Listener listener = Listener.LOG;

  PickJobOptions(Picks picks, Model model, RequiredColumns columns) {
    this.picks = picks;
    this.model = model;
    this.columns = columns;
  }

  /** Reads the picks, and passes on their warnings and the model's. */
  final PickTable read() {
    PickTable table = picks.read(columns, listener);
    model.warnings().forEach(listener::warning);
    if (model.corrections != null) {
      checkCorrections(model.corrections, table.picks());
    }
    return table;
  }

  /** A name that is spelled otherwise in the file would lose its correction unseen. */
  private void checkCorrections(Path file, List<Pick> all) {
    Set<String> without = new LinkedHashSet<>();
    all.forEach(pick -> without.add(pick.station()));
    int stations = without.size();
    for (Pick pick : all) {
      if (model.predictor.terms().terms().containsKey(StationTerms.Key.of(pick))) {
        without.remove(pick.station());
      }
    }
    if (without.isEmpty()) {
      return;
    }
    if (without.size() == stations) {
      throw new BadInputException(
          "%s has no correction for any of the picks' stations, such as %s. Their names must match."
              .formatted(file, all.getFirst().station()));
    }
    listener.warning(
        "%s has no correction for %s of the picks' %s stations: %s."
            .formatted(
                file,
                Numbers.count(without.size()),
                Numbers.count(stations),
                Numbers.some(without)));
  }

  /** The files that the job reads, and so must not replace. */
  final List<Path> inputs() {
    return Stream.concat(picks.inputsWith(model).stream(), Stream.ofNullable(delays)).toList();
  }

  /** What double differences need beside the picks. */
  final LinkedEvents.Sources sources() {
    return new LinkedEvents.Sources(delays, delays == null ? null : picks.stationList(), listener);
  }

  /** Tells one file of delays from another. It is empty if there is none. */
  final String digestOfDelays() {
    return delays == null ? "" : InversionFingerprint.ofFile(delays);
  }

  /**
   * Does work that writes tables, as a {@link ResumableJob}.
   *
   * @param outputs the main one first, with null for each that is not wanted
   * @param settings gives what decides the results, beside the picks and the model
   */
  final <R> R run(
      Stream<@Nullable Path> outputs,
      Supplier<String> settings,
      Tasks tasks,
      BiFunction<PickTable, Tasks, R> work) {
    ResumableJob job =
        new ResumableJob(
            outputs.filter(Objects::nonNull).toList(), inputs(), force, resume, listener);
    PickTable table = read();
    return job.run(
        () -> InversionFingerprint.of(table, model.predictor, settings.get()),
        getClass(),
        tasks,
        kept -> work.apply(table, kept));
  }
}
