package org.stoneley.tomography;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Options;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.internal.journal.ResumableJob;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.invert.InversionFingerprint;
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
    if (model.corrections != null
        && !table.picks().isEmpty()
        && table.picks().stream()
            .map(StationTerms.Key::of)
            .noneMatch(model.predictor.terms().terms()::containsKey)) {
      throw new BadInputException(
          "%s has no correction for any of the picks' stations, such as %s. Their names must match."
              .formatted(model.corrections, table.picks().getFirst().station()));
    }
    return table;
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
