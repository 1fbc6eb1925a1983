package org.stoneley.waves.internal.kwave;

import static org.stoneley.base.internal.Numbers.showBytes;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Footprint;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.kwave.KwaveFile;
import org.stoneley.formats.internal.kwave.KwaveWriter;
import org.stoneley.formats.internal.kwave.NotFiniteException;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.Reduction;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.physics.Injection;
import org.stoneley.propagation.internal.kspace.physics.KSpaceWavefield;
import org.stoneley.propagation.internal.run.Devices;
import org.stoneley.propagation.internal.run.StepCallback;
import org.stoneley.propagation.internal.run.StepLoop;

/**
 * One rank's part in running a k-Wave input file for one leg: from the start or a checkpoint, to
 * the end or the next checkpoint.
 */
public final class KwaveRun {
  /** Is told on rank 0 how a run goes. */
  public interface Observer {
    /** The plan, before the first step. */
    void planned(SequencedMap<String, String> facts);

    /** After each step, with the seconds that this leg's steps have taken. */
    void stepped(int firstStep, int taken, int steps, double seconds);
  }

  /** How far a leg came, and what its steps took, in seconds. */
  public record Outcome(int firstStep, int taken, int steps, double seconds) {}

  /** Every rank runs the loop, and a step at a time, since each may be recorded. */
  private static final StepLoop.Batches BATCHES = new StepLoop.Batches(1, 1, 16);

  private final KwaveRequest request;
  private final Communicator ranks;
  private final Observer listener;
  private final boolean root;
  private final long began = System.nanoTime();
  private final Input input;
  private final GridPartition cut;
  private final Mask mask;
  private final KwaveWriter output;
  private final Optional<KwaveCheckpoint> checkpoint;
  private long lap = began;
  private int taken;

  /** Runs to the end, or to the next checkpoint. Collective. */
  public static Outcome run(KwaveRequest request, Communicator ranks, Observer listener) {
    try (KwaveFile file = new KwaveFile(request.input());
        KwaveWriter output =
            new KwaveWriter("output", file.attribute("file_description").orElse(""))) {
      return new KwaveRun(request, ranks, listener, file, output).run();
    }
  }

  private KwaveRun(
      KwaveRequest request,
      Communicator ranks,
      Observer listener,
      KwaveFile file,
      KwaveWriter output) {
    this.request = request;
    this.ranks = ranks;
    this.listener = listener;
    this.output = output;
    root = ranks.rank() == 0;
    input = new Input(file, request.steps(), ranks.size() > 1 && request.overlap() == 0);
    if (request.firstRecorded() >= input.steps) {
      throw new BadInputException(
          "`first_recorded_step` must be from 1 to %s, the steps of this run, not %s."
              .formatted(input.steps, request.firstRecorded() + 1));
    }
    Box grid = input.shape.box();
    cut =
        request.overlap() == 0
            ? GridPartition.global(grid, ranks.size())
            : GridPartition.local(grid, ranks.size(), request.overlap(), request.subdomains());
    PowerLawGrowth.check(input, cut.core(ranks.rank()), ranks);
    boolean sensed =
        request.copiesMask() || !request.products().stream().allMatch(Product::isEverywhere);
    mask = sensed ? Mask.of(file, input.shape) : Mask.NONE;
    checkpoint =
        request
            .legs()
            .map(legs -> KwaveCheckpoint.of(request, legs.checkpoint(), input.steps, root));
  }

  private Outcome run() {
    List<Recorder.Dataset> datasets = declare();
    int first = (int) ranks.reduce((long) (root ? open() : 0), Reduction.MAX);
    taken = first;
    try (Backend backend = openBackend(datasets);
        FourierBasis basis = FourierBasis.of(cut, ranks, backend)) {
      plan(backend, datasets);
      KSpaceWavefield wavefield = new KSpaceWavefield(input.discretization, basis);
      Recorder recorder = new Recorder(wavefield, output, datasets, mask);
      List<Field> state =
          Stream.concat(wavefield.state().stream(), recorder.state().stream()).toList();
      if (first > 0) {
        checkpoint.orElseThrow().restore(state);
      }
      phase("data_loading");
      boolean starts = first == 0 && input.discretization.initialPressure() != null;
      if (starts) {
        wavefield.startFromInitialPressure();
      }
      wavefield.prepare(starts ? 1 : first);
      phase("pre-processing");
      takeSteps(wavefield, recorder, starts);
      double seconds = phase("simulation");
      recorder.finish(Math.max(0, taken - request.firstRecorded()));
      phase("post-processing");
      output.attribute("total_execution_time", time((System.nanoTime() - began) * 1e-9));
      boolean ended = taken == input.steps;
      if (root) {
        output.finish(ended ? request.compression() : 0);
      }
      if (!ended) {
        checkpoint.orElseThrow().save(state, taken);
      } else if (root) {
        checkpoint.ifPresent(KwaveCheckpoint::delete);
      }
      return new Outcome(first, taken, input.steps, seconds);
    }
  }

  private List<Recorder.Dataset> declare() {
    input.integers.forEach(output::integer);
    input.floats.forEach(output::scalar);
    output.integers("t_index", () -> new long[] {taken}, 1, 1, 1);
    if (request.copiesMask()) {
      mask.copy(input.file, output);
    }
    try {
      return Recorder.declare(
          output, request.products(), input.shape, mask, input.steps - request.firstRecorded());
    } catch (ArithmeticException _) {
      throw tooLarge("more bytes than a file can have");
    }
  }

  /** Opens the output, and returns the steps that earlier legs have taken. */
  private int open() {
    checkpoint.ifPresent(state -> state.mark(output));
    int earlier = checkpoint.map(state -> state.stepsTaken(request.output())).orElse(0);
    if (earlier > 0) {
      output.reopen(request.output());
      return earlier;
    }
    long free = folder(request.output()).toFile().getUsableSpace();
    // Compression makes a second copy before it drops the first.
    double needed = (double) output.bytes() * (request.compression() > 0 ? 2 : 1);
    if (needed > free) {
      throw tooLarge(
          "%s, and %s is free there".formatted(showBytes((long) needed), showBytes(free)));
    }
    checkpoint.ifPresent(state -> folder(state.path()));
    output.create(request.output());
    return 0;
  }

  private static Path folder(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null
        || !Files.isDirectory(folder)
        || !Files.isWritable(folder)
        || Files.isDirectory(file)) {
      throw new BadInputException(
          file
              + " cannot be written. Give the name of a file in a folder that exists, and that you may write in.");
    }
    return folder;
  }

  private BadInputException tooLarge(String size) {
    return new BadInputException(
        "%s would take %s. Use fewer sensors, a later `first_recorded_step`, or statistics in place of time series."
            .formatted(request.output(), size));
  }

  /** Ranks must not part ways, so only a lone one passes over a GPU that is too small. */
  private Backend openBackend(List<Recorder.Dataset> datasets) {
    return Devices.choose(
            request.backend(),
            request.threads(),
            request.device(),
            on -> ranks.size() == 1 ? ownBytes(on, datasets) : 0)
        .backend();
  }

  private long ownBytes(Backend backend, List<Recorder.Dataset> datasets) {
    long own = input.discretization.bytes(backend, cut, ranks.rank());
    // A series for each of many points can outweigh the grid.
    for (Injection source : input.discretization.injections()) {
      int signals = source.within().apply(cut.core(ranks.rank())).signals();
      own += (long) Float.BYTES * signals * source.steps();
    }
    for (Recorder.Dataset dataset : datasets) {
      Box box = dataset.box();
      own +=
          box == null || dataset.product().statistic().isEmpty()
              ? 0
              : Float.BYTES * box.overlap(cut.core(ranks.rank())).points();
    }
    return own;
  }

  private void plan(Backend backend, List<Recorder.Dataset> datasets) {
    Footprint footprint = Footprint.of(backend, on -> ownBytes(on, datasets));
    long own = footprint.bytes();
    long all = ranks.reduce(own, Reduction.SUM);
    long here =
        backend.isGpu() ? own : Ranks.underMpi() ? own * Launcher.sharingHost(ranks.size()) : all;
    if (here > backend.availableBytes()) {
      throw input.file.refusal(
          "the run needs %s of memory, and %s is free. Use a smaller grid, fewer or shorter source series, or ranks on more machines."
              .formatted(showBytes(here), showBytes(backend.availableBytes())));
    }
    Optional<String> oversized = footprint.oversizedField(backend);
    if (oversized.isPresent()) {
      throw input.file.refusal(oversized.get());
    }
    int cores = backend.threads() * ranks.size();
    output.attribute("host_names", backend.description());
    output.attribute("number_of_cpu_cores", String.valueOf(cores));
    output.attribute("total_memory_in_use", (all >> 20) + " MB");
    output.attribute("peak_core_memory_in_use", (all >> 20) / cores + " MB");
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "grid",
        input.shape.lengths().stream().map(String::valueOf).collect(Collectors.joining(" x ")));
    facts.put("back end", backend.description());
    facts.put("fields", showBytes(all));
    facts.put("output", showBytes(output.bytes()));
    if (ranks.size() > 1) {
      facts.put(
          "ranks",
          cut.isLocal()
              ? "local bases on %s that overlap by %s".formatted(cut.counts(), cut.overlap())
              : "global transforms on " + ranks.size());
      facts.put("sent in a step", showBytes(input.discretization.bytesSent(cut)));
    }
    if (root) {
      listener.planned(facts);
    }
  }

  private void takeSteps(KSpaceWavefield wavefield, Recorder recorder, boolean started) {
    int first = taken;
    var loop = new StepLoop(stepper(wavefield, first, started), input.steps, BATCHES);
    loop.resumeAt(first, 0);
    int unrecorded = request.firstRecorded();
    StepLoop.End end =
        loop.run(
            List.of(StepCallback.after(unrecorded, step -> recorder.record(step - 1 - unrecorded))),
            (step, _) -> {
              if (root) {
                listener.stepped(first, step, input.steps, (System.nanoTime() - lap) * 1e-9);
              }
            });
    if (end.cause() != StepLoop.Cause.FINISHED) {
      throw blowUp(wavefield.peak());
    }
  }

  private StepLoop.Stepper stepper(KSpaceWavefield wavefield, int first, boolean started) {
    return new StepLoop.Stepper() {
      @Override
      public void advance(int firstStep, int steps) {
        for (taken = firstStep; taken < firstStep + steps; taken++) {
          // An initial pressure is what step 0 leaves.
          if (taken > 0 || !started) {
            wavefield.step(taken);
          }
        }
      }

      @Override
      public double magnitude() {
        return wavefield.peak().magnitude();
      }

      @Override
      public boolean pauses(int step) {
        return isDue(step - first);
      }
    };
  }

  private boolean isDue(int stepsInLeg) {
    return request
        .legs()
        .filter(legs ->
            stepsInLeg >= legs.steps()
                || ranks.reduce((System.nanoTime() - began) * 1e-9, Reduction.MAX)
                    >= legs.seconds())
        .isPresent();
  }

  private NotFiniteException blowUp(Backend.Peak peak) {
    return new NotFiniteException(
        "the run stopped by step %s of %s, because the field %s at %s. Check dt against the grid, and that the sources are scaled to density or velocity."
            .formatted(
                taken,
                input.steps,
                Float.isNaN(peak.magnitude()) ? "is NaN" : "has blown up",
                input.shape.place(peak.x(), peak.y(), peak.z())));
  }

  /** Ends a phase, and returns its seconds. */
  private double phase(String name) {
    double seconds = (System.nanoTime() - lap) * 1e-9;
    lap = System.nanoTime();
    output.attribute(name + "_phase_execution_time", time(seconds));
    return seconds;
  }

  private static String time(double seconds) {
    return String.format(Locale.ROOT, "%8.2fs", seconds);
  }
}
