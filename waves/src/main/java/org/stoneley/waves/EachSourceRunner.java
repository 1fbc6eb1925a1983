package org.stoneley.waves;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.waves.internal.run.RunRecord;
import org.stoneley.waves.internal.run.ShotCheck;

/**
 * Runs the shots of a {@link Survey} as simulations, each into a folder of its own: first a sample
 * whose error is measured, and then the others.
 */
final class EachSourceRunner {
  /** What refining a checked shot once may multiply its memory by. */
  private static final int ROOM_TO_REFINE = 8;

  /** Makes a shot's simulation, on whichever machine runs it. */
  private record Settings(Map<String, Object> solver, @Nullable CheckedShots checked)
      implements Serializable {
    Simulation of(List<Case> shots, int shot) {
      Simulation simulation =
          Simulation.of(shots.get(shot)).withAll(solver).listener(Listener.SILENT);
      return checked == null ? simulation : checked.applyTo(simulation, shot);
    }
  }

  private final RunSetup setup;
  private final List<Case> shots;
  private final Path out;
  private final Listener listener;
  private final boolean concurrent;
  private final Illustrator illustrator;
  private final @Nullable Tasks pool;

  /** The shots whose error is measured. */
  private final List<Integer> sample;

  private final SortedMap<Integer, String> failures = new TreeMap<>();

  /** Takes the pool that runs the shots, or null for this machine. */
  EachSourceRunner(
      RunSetup setup, boolean concurrent, Illustrator illustrator, @Nullable Tasks pool) {
    Path directory = setup.directory();
    if (directory == null) {
      throw new BadInputException("A survey needs a directory for its shots. Give `output`.");
    }
    this.setup = setup;
    this.concurrent = concurrent;
    this.illustrator = illustrator;
    this.pool = pool;
    out = directory;
    shots = setup.subject().eachSource();
    listener = setup.listener();
    // Where the user has turned the check on or off, all shots are treated alike.
    sample =
        !isSet("verify") && !shots.getFirst().asksForCheck()
            ? ShotCheck.sample(shots.size())
            : all();
  }

  Survey.Result run() {
    requireSound();
    RunGroup group = new RunGroup(out, name -> name.matches("source-\\d{3,}"), List.of());
    List<Path> directories = all().stream().map(this::directory).toList();
    group.requireUsable(directories, setup.force(), setup.resume(), shots.getFirst().inputs());
    boolean replacing =
        setup.force()
            && !(setup.resume()
                && group.isBegunBy(
                    all().stream().collect(Collectors.toMap(this::directory, this::asked))));
    try (Shutdown.Registration _ = Shutdown.onStop(() -> advise(group));
        ResultFolder claim = group.claim(replacing)) {
      runAll(unfinished());
      group.settle(claim, failures.isEmpty()).ifPresent(listener::notice);
      SortedMap<Integer, Double> errors = new TreeMap<>();
      for (int shot : sample) {
        RunRecord.measurementIn(directory(shot))
            .ifPresent(found -> errors.put(shot, found.error()));
      }
      return new Survey.Result(
          directories, null, failures, errors, shot -> Seismograms.read(directories.get(shot)));
    }
  }

  private void requireSound() {
    if (Ranks.underMpi()) {
      throw new BadInputException(
          "`each_source` does not run under mpirun. To use many machines, run it on a pool.");
    }
    if (pool != null) {
      ShotScheduling.requireFitForPool(setup);
    }
  }

  private boolean isSet(String key) {
    return setup.solver().containsKey(key);
  }

  private void advise(RunGroup group) {
    listener.notice("Stopped. Give `resume` to go on.");
    group.whereEarlier().ifPresent(listener::notice);
  }

  private List<Integer> all() {
    return IntStream.range(0, shots.size()).boxed().toList();
  }

  /** A shot as it is asked for, before the checked ones have shown how fine it must be. */
  private Simulation asked(int shot) {
    Simulation simulation = new Settings(setup.solver(), null).of(shots, shot);
    return sample.contains(shot) ? simulation : simulation.verify(false);
  }

  /** The shots that have yet to run. */
  private List<Integer> unfinished() {
    List<Integer> wanted = new ArrayList<>();
    for (int shot : all()) {
      Optional<ShotOutcome> earlier = ShotOutcome.endedIn(directory(shot));
      String failure = earlier.map(ShotOutcome::failure).orElse(null);
      if (earlier.isPresent() && failure == null) {
        // This returns at once, or refuses what another case has left.
        ShotOutcome.complete(asked(shot).resume(true), directory(shot), illustrator);
      } else if (failure != null && !setup.force()) {
        failures.put(shot, failure);
        listener.failure(
            directory(shot).getFileName()
                + " failed before, and is run again only if you add `force`: "
                + failure);
      } else {
        wanted.add(shot);
      }
    }
    return wanted;
  }

  /** Runs the checked sample first. */
  private void runAll(List<Integer> wanted) {
    if (wanted.isEmpty()) {
      return;
    }
    List<Integer> first = wanted.stream().filter(sample::contains).toList();
    List<Integer> rest = wanted.stream().filter(shot -> !sample.contains(shot)).toList();
    Tasks away = pool == null ? Tasks.sequential() : pool;
    // In a pool the sample and the rest are one application, with one total.
    away.expect(wanted.size());
    try (Shared<List<Case>> shared = away.share(shots)) {
      runSome(shared, first, new Settings(setup.solver(), null), rest.size());
      if (!rest.isEmpty()) {
        Optional<CheckedShots> checked = CheckedShots.of(sample, this::directory);
        checked.ifPresent(found -> listener.notice(found.describe()));
        runSome(shared, rest, new Settings(setup.solver(), checked.orElse(null)), 0);
      }
    }
  }

  /** Runs some shots, before so many others. */
  private void runSome(
      Shared<List<Case>> shared, List<Integer> wanted, Settings settings, int later) {
    if (pool != null) {
      // The task must not hold this object, which cannot travel.
      Illustrator drawing = illustrator;
      follow(
          pool,
          wanted,
          later,
          i -> () -> ShotOutcome.runAway(settings.of(shared.get(), i), drawing));
    } else if (!wanted.isEmpty()) {
      runHere(wanted, settings, later);
    }
  }

  private void runHere(List<Integer> wanted, Settings settings, int later) {
    Plan first = settings.of(shots, wanted.getFirst()).plan();
    long bytes = first.bytes() * (first.verifies() ? ROOM_TO_REFINE : 1);
    int atOnce = concurrent ? ShotScheduling.mostAtOnce(setup, first, bytes, wanted.size()) : 1;
    int threads = Math.max(1, first.threads() / atOnce);
    try (Tasks tasks = concurrent ? Tasks.concurrent(atOnce) : Tasks.sequential()) {
      follow(
          tasks,
          wanted,
          later,
          i -> {
            Simulation shot =
                settings.of(shots, i).threads(threads).force(setup.force()).resume(setup.resume());
            return () -> ShotOutcome.run(shot, directory(i), illustrator);
          });
    }
  }

  /** Runs some shots, and reports each as it ends. */
  private void follow(
      Tasks tasks, List<Integer> wanted, int later, IntFunction<Task<ShotOutcome>> task) {
    Set<String> warned = new HashSet<>();
    AtomicInteger ended = new AtomicInteger();
    long start = System.nanoTime();
    ShotScheduling.run(
        tasks,
        wanted,
        task,
        (result, shot) -> {
          int done = ended.incrementAndGet();
          Path directory = directory(shot);
          ShotOutcome outcome = ShotOutcome.of(result);
          outcome.unpack(directory);
          outcome.warnings().stream().filter(warned::add).forEach(listener::warning);
          int left = wanted.size() - done + later;
          String failure = outcome.failure();
          if (failure != null) {
            failures.put(shot, failure);
            listener.failure(directory.getFileName() + ": " + failure);
          } else if (left > 0) {
            listener.notice(
                "%s is done, about %s left"
                    .formatted(
                        directory.getFileName(),
                        Numbers.duration(1e-9 * (System.nanoTime() - start) * left / done)));
          }
          listener.progress("shots", shots.size() - left, shots.size());
        },
        () -> {});
  }

  private Path directory(int shot) {
    return out.resolve(String.format(Locale.ROOT, "source-%03d", shot + 1));
  }
}
