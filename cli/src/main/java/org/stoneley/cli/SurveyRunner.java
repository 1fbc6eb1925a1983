package org.stoneley.cli;

import java.io.PrintWriter;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.compute.internal.Backend;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.propagation.internal.run.Devices;
import org.stoneley.waves.Case;
import org.stoneley.waves.Plan;
import org.stoneley.waves.Simulation;

/** Runs a case's sources one by one, as tasks, each into a directory of its own. */
record SurveyRunner(
    List<Case> shots,
    SolverFlags solver,
    Path out,
    boolean force,
    boolean resume,
    PrintWriter err) {
  /** What refining a checked shot once may multiply its memory by. */
  private static final int ROOM_TO_REFINE = 8;

  /** Makes a shot's simulation, on whichever machine runs it. */
  private record Settings(SolverFlags flags, @Nullable CheckedShots checked)
      implements Serializable {
    Simulation of(List<Case> shots, int shot) {
      Simulation simulation = flags.simulation(shots.get(shot));
      return checked == null ? simulation : checked.applyTo(simulation, shot);
    }
  }

  int run(ModeFlags mode) {
    if (Ranks.underMpi()) {
      throw new BadInputException(
          "--each-source does not run under mpirun. To use many machines, give --mode distributed.");
    }
    boolean away = mode.checked().equals("distributed");
    if (away && solver.checkpointEvery != null) {
      throw new BadInputException(
          "A pool keeps no checkpoints: a lost shot starts again. Leave --checkpoint-every out.");
    }
    if (away && (solver.threads != null || solver.ranks != null)) {
      throw new BadInputException(
          "A node runs a shot on its one processor. Leave --threads and --ranks out.");
    }
    // Where the user has turned the check on or off, all shots are treated alike.
    List<Integer> sample =
        solver.verify == null && !shots.getFirst().asksForCheck()
            ? CheckedShots.sample(shots.size())
            : IntStream.range(0, shots.size()).boxed().toList();
    RunGroup group = new RunGroup(out, name -> name.matches("source-\\d{3,}"), List.of());
    List<Path> inputs = shots.getFirst().inputs();
    group.requireUsable(directories(), force, resume, inputs);
    boolean replacing = force && !(resume && group.isBegunBy(simulations(sample)));

    try (Shutdown.Registration _ = Shutdown.atExit(() -> advise(group));
        ResultFolder claim = group.claim(replacing)) {
      int failed = run(mode, sample);
      group.settle(claim, failed == 0).ifPresent(err::println);
      err.println(
          failed == 0
              ? "All " + shots.size() + " shots are done. Results are in " + out
              : "error: %s of %s shots failed or missed the tolerance."
                  .formatted(failed, shots.size()));
      return failed == 0 ? Main.DONE : Main.FAILED;
    }
  }

  private void advise(RunGroup group) {
    err.println("Stopped. Give --resume to go on.");
    group.whereEarlier().ifPresent(err::println);
    err.flush();
  }

  private List<Path> directories() {
    return IntStream.range(0, shots.size()).mapToObj(this::directory).toList();
  }

  private Map<Path, Simulation> simulations(List<Integer> sample) {
    return IntStream.range(0, shots.size())
        .boxed()
        .collect(Collectors.toMap(this::directory, shot -> settings(shot, sample)));
  }

  private Simulation settings(int shot, List<Integer> sample) {
    Simulation simulation = solver.simulation(shots.get(shot));
    return sample.contains(shot) ? simulation : simulation.verify(false);
  }

  /** Runs the shots that have not ended, the checked sample first, and counts those that fail. */
  private int run(ModeFlags mode, List<Integer> sample) {
    List<Integer> wanted = new ArrayList<>();
    int failed = 0;
    for (int i = 0; i < shots.size(); i++) {
      Optional<ShotOutcome> earlier = ShotOutcome.endedIn(directory(i));
      if (earlier.isPresent() && earlier.get().failure() == null) {
        // This returns at once, or refuses what another case has left.
        ShotOutcome.complete(settings(i, sample).resume(true), directory(i));
      } else if (earlier.isPresent() && !force) {
        failed++;
        err.println(
            "error: "
                + directory(i).getFileName()
                + " failed before, and is run again only if you add --force: "
                + earlier.get().failure());
      } else {
        wanted.add(i);
      }
    }
    List<Integer> rest = wanted.stream().filter(shot -> !sample.contains(shot)).toList();
    wanted.retainAll(sample);
    // In a pool the sample and the rest are one application, with one total.
    int count = wanted.size() + rest.size();
    boolean away = mode.checked().equals("distributed");
    try (Tasks pool = away && count > 0 ? mode.open(1) : Tasks.sequential()) {
      pool.expect(count);
      Shared<List<Case>> shared = pool.share(shots);
      failed += run(mode, pool, shared, wanted, new Settings(solver, null), rest.size());
      if (!rest.isEmpty()) {
        Optional<CheckedShots> checked = CheckedShots.of(sample, this::directory);
        checked.ifPresent(found -> err.println(found.describe()));
        failed += run(mode, pool, shared, rest, new Settings(solver, checked.orElse(null)), 0);
      }
    }
    return failed;
  }

  /** Runs some shots, before so many others, and counts those that fail. */
  private int run(
      ModeFlags mode,
      Tasks pool,
      Shared<List<Case>> shared,
      List<Integer> wanted,
      Settings settings,
      int later) {
    if (wanted.isEmpty()) {
      return 0;
    }
    if (!mode.checked().equals("distributed")) {
      return runHere(mode, wanted, settings, later);
    }
    return follow(
        pool, wanted, later, i -> () -> ShotOutcome.runAway(settings.of(shared.get(), i)));
  }

  /** As many shots run at once as there are threads and memory for. */
  private int runHere(ModeFlags mode, List<Integer> wanted, Settings settings, int later) {
    Plan first = settings.of(shots, wanted.getFirst()).plan();
    int atOnce = 1;
    if (mode.checked().equals("concurrent")) {
      try (Backend backend =
          Devices.open(
              first.backend(),
              1,
              solver.device == null ? OptionalInt.empty() : OptionalInt.of(solver.device))) {
        atOnce =
            Math.clamp(
                backend.availableBytes()
                    * 3
                    / 4
                    / first.bytes()
                    / (first.verifies() ? ROOM_TO_REFINE : 1),
                1,
                Math.clamp(first.threads(), 1, wanted.size()));
      }
    }
    int threads = Math.max(1, first.threads() / atOnce);
    try (Tasks tasks = mode.open(atOnce)) {
      return follow(
          tasks,
          wanted,
          later,
          i -> {
            Simulation shot = settings.of(shots, i).threads(threads).force(force).resume(resume);
            return () -> ShotOutcome.run(shot, directory(i));
          });
    }
  }

  /** Reports each shot as it ends, and counts those that failed. */
  private int follow(
      Tasks tasks, List<Integer> wanted, int later, IntFunction<Task<ShotOutcome>> task) {
    Set<String> warned = new HashSet<>();
    Map<Path, Future<ShotOutcome>> running = new LinkedHashMap<>();
    int failed = 0;
    long start = System.nanoTime();
    for (int made = 0, done = 1; done <= wanted.size(); done++) {
      int window = tasks.workers() <= 1 ? 1 : 2 * tasks.workers();
      for (; made < wanted.size() && running.size() < window; made++) {
        running.put(directory(wanted.get(made)), tasks.submit(task.apply(wanted.get(made))));
      }
      Path directory = firstToEnd(running);
      ShotOutcome shot = ShotOutcome.of(Objects.requireNonNull(running.remove(directory)));
      shot.unpack(directory);
      shot.warnings().stream()
          .filter(warned::add)
          .forEach(warning -> err.println("warning: " + warning));
      int left = wanted.size() - done + later;
      if (shot.failure() != null) {
        failed++;
        err.println("error: " + directory.getFileName() + ": " + shot.failure());
      } else if (left > 0) {
        err.println(
            directory.getFileName()
                + " is done, about "
                + Show.duration(1e-9 * (System.nanoTime() - start) * left / done)
                + " left");
      }
    }
    return failed;
  }

  /** Not in order, or one slow node would keep the others idle. */
  private static Path firstToEnd(Map<Path, Future<ShotOutcome>> running) {
    while (true) {
      for (Map.Entry<Path, Future<ShotOutcome>> shot : running.entrySet()) {
        if (shot.getValue().isDone()) {
          return shot.getKey();
        }
      }
      LockSupport.parkNanos(20_000_000);
    }
  }

  private Path directory(int shot) {
    return out.resolve(String.format(Locale.ROOT, "source-%03d", shot + 1));
  }
}
