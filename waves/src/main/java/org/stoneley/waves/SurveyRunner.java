package org.stoneley.waves;

import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.waves.ShotWorkers.Traces;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.output.RunDirectory;
import org.stoneley.waves.internal.run.SurveyRecord;
import org.stoneley.waves.internal.survey.SurveyFile;
import org.stoneley.waves.internal.survey.SurveyTraces;

/**
 * Runs the shots of a {@link Survey} on one plan, into one SEG-Y file. One propagator checks a
 * sample of the shots and settles the plan, and workers then run the others. Under MPI, rank 0
 * checks and writes, and every rank takes shots.
 */
final class SurveyRunner {
  private static final String GEOMETRY = "geometry.png";

  /** What rank 0 asks of the other ranks. With no shots, the survey is done or has failed. */
  private record Orders(
      List<Integer> shots, String method, double refinement, String planDigest, int atOnce)
      implements Serializable {
    static final Orders NONE = new Orders(List.of(), "", 1, "", 1);
  }

  /** How the survey ended. */
  private record End(SortedMap<Integer, String> failures, SortedMap<Integer, Double> errors)
      implements Serializable {}

  private final RunSetup setup;
  private final CaseFile file;
  private final Illustrator illustrator;
  private final @Nullable Tasks pool;
  private final Path out;
  private final RunListener listener;
  private final SurveyDesign design;
  private final SurveyTraces traces;
  private final SortedMap<Integer, String> failures = new TreeMap<>();
  private int finished;

  /** Takes the pool that runs the shots, or null for this machine or MPI's ranks. */
  SurveyRunner(RunSetup setup, boolean concurrent, Illustrator illustrator, @Nullable Tasks pool) {
    Path directory = setup.directory();
    if (directory == null) {
      throw new BadInputException("A survey needs a directory for its file. Give `output`.");
    }
    if (pool != null) {
      ShotScheduling.requireFitForPool(setup);
    }
    if (Ranks.underMpi() && (pool != null || setup.solver().containsKey("ranks"))) {
      throw new BadInputException(
          "Under mpirun each rank takes shots. Leave `ranks` and the pool out.");
    }
    this.setup = setup;
    this.illustrator = illustrator;
    this.pool = pool;
    out = directory;
    file = setup.subject().file();
    listener = setup.listener();
    design = Ranks.alone(() -> new SurveyDesign(setup, concurrent));
    traces = design.traces();
  }

  Survey.Result run() {
    End end =
        Ranks.call(
            1,
            ranks -> {
              End own = ranks.rank() == 0 ? Ranks.alone(() -> lead(ranks)) : follow(ranks);
              return ranks.broadcastObject(own, 0);
            });
    return new Survey.Result(
        List.of(out), out.resolve(SurveyFile.WHOLE), end.failures, end.errors, this::read);
  }

  private End follow(Communicator ranks) {
    Orders orders = ranks.broadcastObject(Orders.NONE, 0);
    dispatch(orders).onRanks(ranks, orders.atOnce, _ -> {});
    return new End(failures, new TreeMap<>());
  }

  private End lead(Communicator ranks) {
    RunDirectory directory = RunDirectory.ofSurvey(out, pictures());
    SurveyRecord record = new SurveyRecord(file, design.options(), traces);
    if (setup.resume()
        && record.isDoneIn(directory)
        && Files.exists(out.resolve(SurveyFile.WHOLE))) {
      directory.tidy();
      listener.notice("The survey is done already.");
      ranks.broadcastObject(Orders.NONE, 0);
      return new End(failures, SurveyRecord.errorsIn(directory));
    }
    directory.requireUsable(setup.force(), setup.resume(), file.inputs());
    Optional<Forecast> stored = setup.resume() ? storedPlan(record, directory) : Optional.empty();
    if (stored.isEmpty()) {
      directory.requireRoomForSurvey(traces.bytes(), setup.force());
    }
    try (Shutdown.Registration _ =
            Shutdown.onStop(() -> listener.notice("Stopped. Give `resume` to go on."));
        ResultFolder _ = directory.claim(stored.isPresent());
        SurveyFile segy =
            stored.isPresent() ? SurveyFile.resume(out, traces) : SurveyFile.create(out, traces)) {
      Forecast plan = stored.orElse(design.first());
      int left = segy.missing().size();
      finished = traces.shots().count() - left;
      boolean checks = stored.isEmpty() && design.options().verifies();
      listener.planned(design.whole(plan, left, checks, ranks.size()));
      plan.warnings().forEach(listener::warning);
      if (stored.isPresent()) {
        listener.notice("Resuming, with %s of %s shots done.".formatted(finished, finished + left));
      } else {
        plan = checks ? checkSample(segy) : plan;
        record.writeProgress(directory, plan);
      }
      runMissing(ranks, plan, segy);
      segy.finish();
      draw();
      segy.errors().forEach(this::judge);
      List<String> written =
          pictures().stream().filter(name -> Files.exists(out.resolve(name))).toList();
      directory
          .finish(record.ended(plan, ranks.size(), segy, failures, written))
          .ifPresent(
              earlier -> listener.notice("The earlier results are kept in " + earlier + "."));
      return new End(failures, SurveyRecord.errorsIn(directory));
    }
  }

  /** That of the unfinished survey here, if there is one to go on with. */
  private Optional<Forecast> storedPlan(SurveyRecord record, RunDirectory directory) {
    Optional<SurveyRecord.Stored> stored = record.progressIn(directory, setup.force());
    Optional<Forecast> plan =
        stored
            .map(was -> design.forecast(was.method(), was.refinement()))
            .filter(now -> SurveyRecord.digest(now).equals(stored.orElseThrow().digest()));
    if (stored.isPresent() && plan.isEmpty()) {
      listener.notice(
          "This Stoneley plans the survey otherwise than the one that began it, so every shot is computed again.");
    }
    return plan;
  }

  /** Writes the checked shots, and gives the plan on which they met the tolerance. */
  private Forecast checkSample(SurveyFile segy) {
    int shots = traces.shots().count();
    try (Propagator waves =
        Propagator.open(design.simulation().listener(new CheckProgress(listener, shots)))) {
      for (int shot : waves.checkedShots().keySet()) {
        Traces own = Traces.of(shot, waves.forward(waves.shots().get(shot)));
        segy.write(shot, own.rows(), own.error());
        finished++;
      }
      Plan plan = waves.plan();
      listener.notice(
          "%s of the %s shots were checked, and the largest error is %s. All run by %s at a refinement of %s."
              .formatted(
                  finished,
                  shots,
                  show(
                      segy.errors().values().stream()
                          .mapToDouble(SurveyFile.ShotError::likely)
                          .max()
                          .orElseThrow(),
                      2),
                  plan.method(),
                  show(plan.refinement(), 3)));
      return plan.forecast();
    }
  }

  private void runMissing(Communicator ranks, Forecast plan, SurveyFile segy) {
    List<Integer> missing = segy.missing();
    int atOnce =
        design.atOnce(new Plan(plan), Math.ceilDiv(missing.size(), ranks.size()), ranks.size());
    Orders orders =
        ranks.broadcastObject(
            new Orders(missing, plan.method(), plan.factor(), SurveyRecord.digest(plan), atOnce),
            0);
    listener.progress("shots", finished, traces.shots().count());
    Consumer<Traces> results =
        shot -> {
          String failure = shot.failure();
          if (failure == null) {
            segy.write(shot.shot(), shot.rows(), shot.error());
          } else {
            fail(shot.shot(), failure + " Its traces are marked as dead.");
          }
          finished++;
          listener.progress("shots", finished, traces.shots().count());
        };
    if (pool == null) {
      dispatch(orders).onRanks(ranks, atOnce, results);
    } else {
      dispatch(orders).onPool(pool, results);
    }
  }

  private ShotDispatch dispatch(Orders orders) {
    Map<String, Object> solver = new HashMap<>(setup.solver());
    solver.putAll(
        Map.of("method", orders.method, "refinement", orders.refinement, "verify", false));
    if (pool == null) {
      solver.put("threads", Math.max(1, design.first().threads() / orders.atOnce));
    }
    return new ShotDispatch(
        traces.shots(),
        orders.shots,
        new ShotWorkers.Settings(
            design.planned(), solver, orders.planDigest, design.options().insistsOnCheck()));
  }

  private void judge(int shot, SurveyFile.ShotError error) {
    double tolerance = design.options().accuracy().tolerance();
    if (error.bound() > tolerance) {
      fail(
          shot,
          "The measured error may be %s, over the tolerance of %s. Run the survey again with a greater `refinement`."
              .formatted(show(error.bound(), 3), show(tolerance)));
    }
  }

  private void fail(int shot, String cause) {
    failures.put(shot, cause);
    listener.failure("Shot " + (shot + 1) + ": " + cause);
  }

  /** The first, the middle and the last. */
  private List<Integer> drawnShots() {
    int last = traces.shots().count() - 1;
    return Stream.of(0, last / 2, last).distinct().toList();
  }

  private static String picture(int shot) {
    return "shot-" + (shot + 1) + ".png";
  }

  private List<String> pictures() {
    return Stream.concat(Stream.of(GEOMETRY), drawnShots().stream().map(SurveyRunner::picture))
        .toList();
  }

  private void draw() {
    // A machine that cannot draw says so once.
    Set<String> warnings = new LinkedHashSet<>();
    Listener once = Listener.ofWarnings(warnings::add);
    illustrator.drawGeometry(
        file.problem().domain(), traces.shots().asList(), out.resolve(GEOMETRY), once);
    for (int shot : drawnShots()) {
      if (!failures.containsKey(shot)) {
        illustrator.drawGather(
            read(shot), traces.shots().get(shot).shot(), out.resolve(picture(shot)), once);
      }
    }
    warnings.stream().limit(1).forEach(listener::warning);
  }

  private Seismograms read(int shot) {
    Objects.checkIndex(shot, traces.shots().count());
    return new Seismograms(traces.read(out.resolve(SurveyFile.WHOLE), shot), Optional.empty());
  }
}
