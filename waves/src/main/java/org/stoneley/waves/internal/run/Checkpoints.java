package org.stoneley.waves.internal.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SequencedMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.check.Recording;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.Restorable;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.TraceTable;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.EnergyWatch;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.TimeLoop;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.output.CheckpointFile;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Saves a run's state as it goes, and gives it back only to the same run. */
final class Checkpoints {
  /** How far a version 1 plan's spacing or step may lie from the one that was asked for. */
  private static final double ROUNDED = 0.05;

  /**
   * The header's {@code run}: all of a run's state that its solver does not hold.
   *
   * @param scheme absent if the scheme is not {@link Restorable}
   * @param tracesOnly as {@link TimeLoop#keepsTracesOnly}. Absent means false
   */
  private record Stored(
      ObjectNode solver,
      List<PassRecord> passes,
      List<Kept> kept,
      EnergyWatch.State watch,
      @Nullable StoredPlan scheme,
      @Nullable Boolean tracesOnly) {}

  /** A method's latest results. Their values are the file's arrays: the traces, then the maps. */
  private record Kept(String method, List<KeptMap> maps) {}

  private record KeptMap(Maps.Kind kind, Lattice lattice) {}

  private final Path path;
  private final CaseFile file;
  private final SolverOptions options;
  private String caseDigest = "";

  Checkpoints(Path path, CaseFile file, SolverOptions options) {
    this.path = path;
    this.file = file;
    this.options = options;
  }

  /** The checkpoint, if there is one. A damaged one, or one of another run, is refused. */
  Optional<CheckpointFile> find() {
    if (!Files.exists(path)) {
      return Optional.empty();
    }
    CheckpointFile saved = CheckpointFile.open(path);
    CheckpointFile.Header header = saved.header();
    if (!RunFingerprint.isOf(file, header.caseDigest())) {
      throw mismatch("the case or a file that it names has changed", "Restore the case");
    }
    if (!(header.run() == null ? couldHavePlanned(header) : hasSettingsOf(header))) {
      throw mismatch(
          "the plan has changed",
          "It had %s and %s points, by %s. Give the settings and the [solver] table of that run"
              .formatted(header.describePlan(), header.points(), header.method()));
    }
    return Optional.of(saved);
  }

  private boolean hasSettingsOf(CheckpointFile.Header header) {
    SolverOptions earlier = SolverOptions.of(stored(header).solver);
    return options.allows(header.method())
        && options.accuracy().equals(earlier.accuracy())
        && options.verifies() == earlier.verifies();
  }

  /** Version 1 holds no settings, only the plan that they gave. */
  private boolean couldHavePlanned(CheckpointFile.Header header) {
    Accuracy asked = options.accuracy();
    JsonNode plan = header.plan();
    boolean onGrid = List.of("fd", "kspace").contains(header.method());
    int order = plan.path("order").asInt(0);
    return options.allows(header.method())
        && asked.tolerance() == plan.path("tolerance").asDouble(0)
        && asked.order().orElse(order) == order
        && isNear(asked.timeStep(), plan.path("time_step"))
        && (!onGrid || isNear(asked.spacing(), plan.path("spacing")));
  }

  private static boolean isNear(OptionalDouble asked, JsonNode planned) {
    return asked.stream().allMatch(value -> Math.abs(planned.asDouble(0) / value - 1) <= ROUNDED);
  }

  /**
   * Gives every rank the plan that a checkpoint was saved on, unless its scheme has been replaced.
   * One that stores no decisions needs today's planner to make them again.
   */
  boolean restorePlan(CheckpointFile saved, Passes passes) {
    CheckpointFile.Header header = saved.header();
    if (header.run() == null) {
      return false;
    }
    PlanKey key = choice(saved).key();
    Predicate<Scheme> matches =
        scheme ->
            RunFingerprint.ofPlan(header.method(), options.accuracy().tolerance(), scheme)
                .equals(header.planDigest());
    StoredPlan plan = stored(header).scheme;
    if (plan == null) {
      return matches.test(Job.named(file, () -> passes.plans().get(key)));
    }
    boolean restored = plan.restore(passes.plans(), key, matches);
    if (restored) {
      passes.share(key, plan);
    }
    return restored;
  }

  /** The pass that a checkpoint was saved in. */
  static MethodChoice.Choice choice(CheckpointFile saved) {
    JsonNode plan = saved.header().plan();
    return new MethodChoice.Choice(
        new PlanKey(saved.header().method(), plan.path("refinement").asDouble(1)),
        plan.path("reason").asString(""));
  }

  History history(CheckpointFile saved) {
    Problem problem = file.problem();
    Stored stored = stored(saved.header());
    Iterator<float[]> arrays = saved.arrays().iterator();
    SequencedMap<String, Recording> latest = new LinkedHashMap<>();
    for (Kept kept : stored.kept) {
      List<String> names = problem.traceNames();
      float[][] rows = new float[names.size()][];
      for (int i = 0; i < rows.length; i++) {
        rows[i] = arrays.next();
      }
      List<FieldMap> maps = new ArrayList<>();
      kept.maps.forEach(map -> maps.add(new FieldMap(map.kind, map.lattice, arrays.next())));
      latest.put(
          kept.method,
          new Recording(new TraceTable(names, rows, 0, problem.sampling().interval()), maps));
    }
    return new History(stored.passes, latest);
  }

  /**
   * Fills a loop's state, unless its solver has other fields: the scheme has then been replaced.
   */
  boolean restore(CheckpointFile saved, TimeLoop loop) {
    CheckpointFile.Header header = saved.header();
    if (header.step() == 0) {
      return true;
    }
    List<Field> state = loop.solver().state();
    if (!header.fields().equals(CheckpointFile.layoutOf(state))) {
      return false;
    }
    saved.load(loop.raw(), state);
    Stored stored = stored(header);
    loop.resumeAt(
        header.step(), header.loopSeconds(), stored.watch, Boolean.TRUE.equals(stored.tracesOnly));
    return true;
  }

  /**
   * At step 0 it saves the earlier passes, and no field.
   *
   * @param every the steps between checkpoints, or 0 if the clock decides
   */
  void save(int every, Forecast forecast, History history, TimeLoop loop) {
    List<Kept> kept = new ArrayList<>();
    List<float[]> arrays = new ArrayList<>();
    history
        .latest()
        .forEach((method, results) -> {
          results.traces().names().forEach(name -> arrays.add(results.traces().trace(name)));
          results.maps().forEach(map -> arrays.add(map.values()));
          kept.add(
              new Kept(
                  method,
                  results.maps().stream().map(m -> new KeptMap(m.kind(), m.lattice())).toList()));
        });
    Scheme scheme = forecast.scheme();
    List<Field> state = loop.step() == 0 ? List.of() : loop.solver().state();
    CheckpointFile.Header header =
        new CheckpointFile.Header(
            RunRecord.RELEASE,
            file.name(),
            caseDigest(),
            RunFingerprint.ofPlan(forecast),
            forecast.method(),
            RunRecord.plan(forecast),
            every,
            scheme.points(),
            loop.step(),
            scheme.steps(),
            scheme.timeAfter(loop.step()),
            loop.seconds(),
            scheme.channels(),
            CheckpointFile.layoutOf(state),
            arrays.stream().map(array -> array.length).toList(),
            CheckpointFile.JSON.valueToTree(
                new Stored(
                    options.resolved(),
                    history.passes(),
                    kept,
                    loop.watched(),
                    scheme instanceof Restorable own ? StoredPlan.of(own) : null,
                    loop.keepsTracesOnly())));
    CheckpointFile.write(path, header, loop.raw(), state, arrays);
  }

  private static Stored stored(CheckpointFile.Header header) {
    return CheckpointFile.JSON.treeToValue(Objects.requireNonNull(header.run()), Stored.class);
  }

  /** A large model's takes a while, and most runs save no checkpoint. */
  private String caseDigest() {
    if (caseDigest.isEmpty()) {
      caseDigest = RunFingerprint.ofCase(file);
    }
    return caseDigest;
  }

  private BadInputException mismatch(String cause, String cure) {
    return new BadInputException(
        "%s: %s since this checkpoint was saved. %s, or start again with `force` in place of `resume`."
            .formatted(path, cause, cure));
  }
}
