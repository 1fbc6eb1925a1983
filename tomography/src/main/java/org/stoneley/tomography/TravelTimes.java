package org.stoneley.tomography;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.invert.StoredModel;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.report.RayTables;
import org.stoneley.tomography.internal.report.StatusTally;

/**
 * Bends a ray for each pick, and predicts its travel time. It is immutable: each setter returns a
 * new one. No file is written unless a setter names it.
 *
 * <pre>{@code
 * try (Tasks tasks = Tasks.concurrent()) {
 *   double[] seconds =
 *       TravelTimes.of(Picks.in(path), Model.read("ak135"))
 *           .output(Path.of("times.csv"))
 *           .run(tasks)
 *           .seconds();
 * }
 * }</pre>
 */
public final class TravelTimes {
  /** An entry for each pick, in their order. */
  public static final class Result {
    private final RayTables.Predicted predicted;

    private Result(RayTables.Predicted predicted) {
      this.predicted = predicted;
    }

    /** The travel times with their stations' terms, or NaN where there is no ray. */
    public double[] seconds() {
      return predicted.seconds().clone();
    }

    /** Their standard deviations in seconds, if the model was inverted with its covariance. */
    public Optional<double[]> uncertainties() {
      return predicted.deviations().map(double[]::clone);
    }

    /** "ok", or why there is no ray, in the words of the table's status column. */
    public List<String> statuses() {
      return predicted.statuses().stream().map(RayStatus::word).toList();
    }
  }

  private static final class Chosen extends PickJobOptions<Chosen> {
    @Nullable Path output;
    @Nullable Path paths;
    @Nullable Path sensitivities;

    Chosen(Picks picks, Model model) {
      super(picks, model, RequiredColumns.RAYS);
    }
  }

  private final Chosen chosen;

  private TravelTimes(Chosen chosen) {
    this.chosen = chosen;
  }

  /** The times of these picks' phases through a model. */
  public static TravelTimes of(Picks picks, Model model) {
    return new TravelTimes(new Chosen(picks, model));
  }

  /** Writes the picks as CSV, with the columns {@code predicted_s} and {@code status} added. */
  public TravelTimes output(Path csv) {
    return with(copy -> copy.output = csv);
  }

  /** Writes the points of each ray. */
  public TravelTimes paths(Path csv) {
    return with(copy -> copy.paths = csv);
  }

  /** Writes each time's derivatives with respect to the model's nodes. */
  public TravelTimes sensitivities(Path csv) {
    return with(copy -> copy.sensitivities = csv);
  }

  /** Whether earlier results may be replaced. They stay until all the new files are whole. */
  public TravelTimes force(boolean force) {
    return with(copy -> copy.force = force);
  }

  /** Whether to go on from the tasks that a stopped job finished, in {@code OUTPUT.checkpoint}. */
  public TravelTimes resume(boolean resume) {
    return with(copy -> copy.resume = resume);
  }

  /** Who hears of progress and warnings. By default warnings go to {@link Listener#LOG}. */
  public TravelTimes listener(Listener listener) {
    return with(copy -> copy.listener = listener);
  }

  /**
   * Traces the rays, a batch a task.
   *
   * @throws BadInputException if the picks or an output are refused
   */
  public Result run(Tasks tasks) {
    StoredModel model = chosen.model.stored;
    return chosen.run(
        Stream.of(chosen.output, chosen.paths, chosen.sensitivities),
        () ->
            "traveltime "
                + List.of(
                    chosen.paths != null,
                    chosen.sensitivities != null,
                    model.covariance().isPresent()),
        tasks,
        (table, kept) -> trace(new RayTables(table, model, new Tracing(kept, chosen.listener))));
  }

  private Result trace(RayTables tables) {
    RayTables.Predicted predicted = tables.predict();
    if (chosen.output != null) {
      tables.writeTimes(predicted, chosen.output);
    }
    if (chosen.paths != null) {
      tables.writePaths(chosen.paths);
    }
    if (chosen.sensitivities != null) {
      tables.writeSensitivities(chosen.sensitivities);
    }
    StatusTally.report(chosen.listener, "pick", predicted.statuses().stream().map(RayStatus::word));
    return new Result(predicted);
  }

  private TravelTimes with(Consumer<Chosen> change) {
    return new TravelTimes(chosen.with(change));
  }
}
