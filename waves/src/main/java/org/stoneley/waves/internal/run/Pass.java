package org.stoneley.waves.internal.run;

import static org.stoneley.base.internal.Numbers.showBytes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Devices;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.RankGroup;
import org.stoneley.propagation.internal.run.RunTimeModel;
import org.stoneley.propagation.internal.signal.Band;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * One solution of a case by one method at one resolution; a run makes several such passes to
 * measure its error. This holds the pass's plan on one rank's back end, and knows what it will cost
 * and whether it can run. Closing it frees its fields.
 */
final class Pass implements AutoCloseable {
  private final CaseFile file;
  private final SolverOptions options;
  private final PlanKey key;
  private final Scheme scheme;
  private final Backends.Choice choice;
  private final Backend backend;
  private final int ranks;
  private final Snapshots snapshots;
  private final RankGroup group;
  private final long fieldBytes;
  private final Optional<String> obstacle;

  /** Collective. */
  static Pass open(
      CaseFile file, SolverOptions options, PlanKey key, Scheme scheme, Communicator ranks) {
    // Ranks must not part ways, so only a lone one passes over a GPU that is too small.
    Backends.Choice choice =
        Devices.choose(
            options.backend(),
            options.threads(ranks.size()),
            options.device(),
            on -> ranks.size() == 1 ? scheme.bytes(on) : 0);
    try {
      return new Pass(file, options, key, scheme, choice, ranks);
    } catch (RuntimeException e) {
      choice.backend().close();
      throw e;
    }
  }

  private Pass(
      CaseFile file,
      SolverOptions options,
      PlanKey key,
      Scheme scheme,
      Backends.Choice choice,
      Communicator ranks) {
    this.file = file;
    this.options = options;
    this.key = key;
    this.scheme = scheme;
    this.choice = choice;
    this.ranks = ranks.size();
    backend = choice.backend();
    group = new RankGroup(ranks, scheme, backend);
    snapshots = new Snapshots(file, scheme);
    fieldBytes = group.bytes();
    obstacle = group.firstOf(lackOfMemory().or(group::oversizedField).or(snapshots::obstacle));
  }

  PlanKey key() {
    return key;
  }

  Scheme scheme() {
    return scheme;
  }

  RankGroup group() {
    return group;
  }

  long fieldBytes() {
    return fieldBytes;
  }

  Snapshots snapshots() {
    return snapshots;
  }

  /** Why memory or the solver cannot serve it, with the cure. All ranks have the same. */
  Optional<String> obstacle() {
    return obstacle;
  }

  Forecast forecast(String reason) {
    List<String> warnings = new ArrayList<>(file.warnings());
    warnings.addAll(scheme.warnings());
    if (options.verifies()) {
      // The measured error takes the place of the expected one.
      warnings.removeIf(ErrorBudget::isWarning);
    }
    warnings.addAll(choice.warnings());
    List<String> singular =
        file.problem().shots().stream()
            .flatMap(shot -> shot.receivers().stream().filter(shot::isSingular))
            .map(Receiver::name)
            .distinct()
            .toList();
    if (!singular.isEmpty()) {
      warnings.add(
          "A point source's field is infinite at the source itself, so no trace is true there. What is recorded at %s depends on the grid, and is not checked."
              .formatted(Planning.some(singular)));
    }
    return new Forecast(
        key.method(),
        key.factor(),
        reason,
        scheme,
        options.accuracy().tolerance(),
        Band.of(file.problem(), 0).edges(options.accuracy().tolerance()),
        options.verifies(),
        backend.name(),
        backend.description(),
        backend.threads(),
        ranks,
        group.partition(),
        fieldBytes,
        heapBytes(),
        RunTimeModel.seconds(
            scheme.expectedWork(
                file.snapshots().isEmpty() && file.problem().maps().quantities().isEmpty()),
            options.verifies(),
            (double) snapshots.sliceValues(),
            (double) snapshots.volumeValues(),
            backend,
            ranks),
        List.copyOf(warnings));
  }

  private Optional<String> lackOfMemory() {
    long needed = group.bytesHere() + (backend.isGpu() ? 0 : heapBytes());
    if (heapBytes() > freeHeap()) {
      // What earlier passes have left counts as used until it is collected.
      System.gc();
    }
    if (heapBytes() > freeHeap()) {
      return Optional.of(
          "the traces and snapshots need %s of memory, and Java's heap has %s. Use fewer receivers, a shorter duration or coarser snapshots, or raise -Xmx."
              .formatted(showBytes(heapBytes()), showBytes(freeHeap())));
    }
    long free = backend.availableBytes();
    if (needed <= free) {
      return Optional.empty();
    }
    boolean onHost = !List.of("opencl", "cuda").contains(backend.name());
    return Optional.of(
        "the run needs %s of memory for %s points, and %s is free%s. Use %s, or a larger tolerance or spacing%s. As it is, it would take %s ranks or more, each with that much memory to itself."
            .formatted(
                showBytes(needed),
                scheme.points(),
                showBytes(free),
                onHost ? "" : " on " + backend.description(),
                file.problem().model() instanceof Planet
                    ? "a longer period (a larger sigma)"
                    : "a smaller domain, a lower frequency",
                onHost ? "" : ", or another `device`, or `backend = cpu`",
                Math.max(2, Math.ceilDiv(fieldBytes, Math.max(1, free)))));
  }

  private static long freeHeap() {
    Runtime java = Runtime.getRuntime();
    return java.maxMemory() - (java.totalMemory() - java.freeMemory());
  }

  /**
   * Raw samples twice, for the copy after a failure, and traces twice, for the writers. A check
   * keeps its traces, and its maps on two lattices.
   */
  private long heapBytes() {
    Problem problem = file.problem().largestShot();
    long traces = (long) problem.traceNames().size() * problem.sampling().count();
    long check = options.verifies() ? traces + 2 * snapshots.mapValues() : 0;
    return Float.BYTES * (2 * ((long) scheme.channels() * scheme.steps() + traces) + check)
        + snapshots.heapBytes();
  }

  @Override
  public void close() {
    group.close();
    backend.close();
  }
}
