package org.stoneley.waves;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Options;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.waves.internal.kwave.KwaveRequest;
import org.stoneley.waves.internal.kwave.KwaveRun;
import org.stoneley.waves.internal.kwave.Product;
import org.stoneley.waves.internal.run.RunObserver;

/**
 * Runs an input file of k-Wave's {@code kspaceFirstOrder} programs, and writes their output file.
 * It is immutable: each setter returns a new one, and {@link #run} checks the values.
 *
 * <pre>{@code
 * Kwave.of(Path.of("in.h5"), Path.of("out.h5")).record(List.of("p_raw", "p_max_all")).run();
 * }</pre>
 */
public final class Kwave {
  private static final int DEFAULT_OVERLAP = 16;
  private static final int MOST_THREADS = 4096;

  /**
   * How far a run came. It ends early, with a checkpoint, where its leg is over.
   *
   * @param firstStep the steps that earlier legs had taken
   * @param taken those, and this leg's
   * @param steps those of the whole run
   * @param seconds what this leg's steps took
   */
  public record Leg(int firstStep, int taken, int steps, double seconds) {
    /** Whether the output is whole. If not, the same run goes on from here. */
    public boolean isLast() {
      return taken == steps;
    }
  }

  private static final class Chosen extends Options<Chosen> {
    Set<Product> products = Set.of(Product.P_RAW);
    int firstRecordedStep = 1;
    @Nullable Integer benchmark;
    boolean copiesMask;
    int compression;
    @Nullable Path checkpoint;
    @Nullable Integer legSeconds;
    @Nullable Integer legSteps;
    @Nullable String backend;
    OptionalInt device = OptionalInt.empty();
    @Nullable Integer threads;
    OptionalInt ranks = OptionalInt.empty();
    String decomposition = "global";
    @Nullable Integer overlap;
    List<Integer> subdomains = List.of();
    boolean force;
    RunListener listener = RunListener.of(Listener.SILENT);
    Consumer<SequencedMap<String, String>> onPlan = _ -> {};
  }

  private final Path in;
  private final Path out;
  private final Chosen chosen;

  private Kwave(Path in, Path out, Chosen chosen) {
    this.in = in;
    this.out = out;
    this.chosen = chosen;
  }

  /** A run that records the pressure at the sensors. */
  public static Kwave of(Path input, Path output) {
    return new Kwave(input, output, new Chosen());
  }

  /** All that can be recorded, by k-Wave's names, each with a sentence on what it is. */
  public static SequencedMap<String, String> outputs() {
    SequencedMap<String, String> outputs = new LinkedHashMap<>();
    Stream.of(Product.values())
        .forEach(product -> outputs.put(product.key(), product.description()));
    return outputs;
  }

  /**
   * Which of the {@link #outputs} to record. With none, it is {@code p_raw}.
   *
   * @throws BadInputException if a name is unknown
   */
  public Kwave record(List<String> names) {
    Set<Product> products = names.stream().map(Kwave::product).collect(Collectors.toSet());
    return with(copy -> copy.products = products.isEmpty() ? Set.of(Product.P_RAW) : products);
  }

  /** The first step to record, from 1. */
  public Kwave firstRecordedStep(int step) {
    return with(copy -> copy.firstRecordedStep = step);
  }

  /** Takes so many steps, in place of the file's {@code Nt}. */
  public Kwave benchmark(int steps) {
    return with(copy -> copy.benchmark = steps);
  }

  /** Whether the output gets the sensor mask too. */
  public Kwave copySensorMask(boolean copied) {
    return with(copy -> copy.copiesMask = copied);
  }

  /** How hard to compress the output, from 0, the default, to 9. */
  public Kwave compression(int level) {
    return with(copy -> copy.compression = level);
  }

  /** Holds the state between legs. A run goes on from it if it exists. */
  public Kwave checkpointFile(Path file) {
    return with(copy -> copy.checkpoint = file);
  }

  /** Ends a leg after so long. */
  public Kwave checkpointInterval(int seconds) {
    return with(copy -> copy.legSeconds = seconds);
  }

  /** Ends a leg after so many steps. */
  public Kwave checkpointTimesteps(int steps) {
    return with(copy -> copy.legSteps = steps);
  }

  /**
   * {@code cpu}, {@code opencl}, {@code cuda} or {@code auto}. The default is cpu, or auto with a
   * device.
   */
  public Kwave backend(String name) {
    return with(copy -> copy.backend = name);
  }

  /** The number of the GPU. */
  public Kwave device(int number) {
    return with(copy -> copy.device = OptionalInt.of(number));
  }

  /**
   * The threads of each rank. The default is OMP_NUM_THREADS, or the rank's share of the
   * processors.
   */
  public Kwave threads(int threads) {
    return with(copy -> copy.threads = threads);
  }

  /** The ranks, as threads of this process. Under an MPI launcher, MPI gives them. */
  public Kwave ranks(int ranks) {
    return with(copy -> copy.ranks = OptionalInt.of(ranks));
  }

  /** {@code global} transforms over the ranks, the default, or {@code local} Fourier bases. */
  public Kwave decomposition(String name) {
    return with(copy -> copy.decomposition = name);
  }

  /** The points by which local bases overlap. The default is 16. */
  public Kwave overlap(int points) {
    return with(copy -> copy.overlap = points);
  }

  /** The local bases along x, y and z. With no counts, they follow from the ranks. */
  public Kwave subdomains(List<Integer> counts) {
    return with(copy -> copy.subdomains = List.copyOf(counts));
  }

  /** Whether an earlier output may be replaced. */
  public Kwave force(boolean force) {
    return with(copy -> copy.force = force);
  }

  /** Who hears of each step. A {@link RunListener} hears it as {@link Progress}. */
  public Kwave listener(Listener listener) {
    return with(copy -> copy.listener = RunListener.of(listener));
  }

  /** Is given the grid, the back end and the memory by label, before the first step. */
  public Kwave onPlan(Consumer<SequencedMap<String, String>> facts) {
    return with(copy -> copy.onPlan = facts);
  }

  /**
   * Runs to the end, or to the end of a leg.
   *
   * @throws BadInputException if the input, the output or a setting is refused
   */
  public Leg run() {
    Optional<KwaveRequest.Legs> legs = legs();
    AtomicReference<KwaveRun.Outcome> ended = new AtomicReference<>();
    Ranks.run(
        chosen.ranks,
        ranks -> {
          if (ranks.rank() == 0) {
            boolean resumes = chosen.checkpoint != null && Files.exists(chosen.checkpoint);
            Targets.requireFree(
                List.of(out),
                Stream.concat(Stream.of(in), Stream.ofNullable(chosen.checkpoint)).toList(),
                chosen.force || resumes);
          }
          KwaveRun.Outcome outcome = KwaveRun.run(request(legs, ranks.size()), ranks, observer());
          if (ranks.rank() == 0 || Ranks.underMpi()) {
            ended.set(outcome);
          }
        });
    KwaveRun.Outcome outcome = Objects.requireNonNull(ended.get());
    return new Leg(outcome.firstStep(), outcome.taken(), outcome.steps(), outcome.seconds());
  }

  private KwaveRun.Observer observer() {
    return new KwaveRun.Observer() {
      @Override
      public void planned(SequencedMap<String, String> facts) {
        chosen.onPlan.accept(facts);
      }

      @Override
      public void stepped(int firstStep, int taken, int steps, double seconds) {
        double left = seconds / (taken - firstStep) * (steps - taken);
        chosen.listener.progress(
            new Progress(new RunObserver.Advance(1, false, taken, steps, seconds, left)));
      }
    };
  }

  private KwaveRequest request(Optional<KwaveRequest.Legs> legs, int rankCount) {
    int threads =
        Optional.ofNullable(chosen.threads)
            .or(() ->
                Optional.ofNullable(System.getenv("OMP_NUM_THREADS"))
                    .filter(text -> text.matches("[1-9]\\d{0,2}"))
                    .map(Integer::valueOf))
            .orElseGet(() -> Launcher.processorsEach(rankCount));
    return new KwaveRequest(
        in,
        out,
        chosen.products,
        Options.within("first_recorded_step", chosen.firstRecordedStep, 1, Integer.MAX_VALUE) - 1,
        chosen.benchmark == null
            ? OptionalInt.empty()
            : OptionalInt.of(
                Options.within("benchmark", chosen.benchmark, 1, Integer.MAX_VALUE - 1)),
        chosen.copiesMask,
        Options.within("compression", chosen.compression, 0, 9),
        legs,
        Objects.requireNonNullElse(chosen.backend, chosen.device.isPresent() ? "auto" : "cpu"),
        Options.within("threads", threads, 1, MOST_THREADS),
        chosen.device,
        localOverlap(),
        chosen.subdomains);
  }

  /** That of local bases, or 0 for global transforms. */
  private int localOverlap() {
    List<Integer> counts = chosen.subdomains;
    if (chosen.decomposition.equals("local")) {
      if (!counts.isEmpty() && (counts.size() != 3 || counts.stream().anyMatch(n -> n < 1))) {
        throw new BadInputException("`subdomains` needs three counts, such as 2,2,1.");
      }
      return Options.within(
          "overlap", Objects.requireNonNullElse(chosen.overlap, DEFAULT_OVERLAP), 2, 256);
    }
    if (!chosen.decomposition.equals("global")) {
      throw new BadInputException(
          "`decomposition` must be global or local, not '" + chosen.decomposition + "'.");
    }
    if (chosen.overlap != null || !counts.isEmpty()) {
      throw new BadInputException("`overlap` and `subdomains` need `decomposition = local`.");
    }
    return 0;
  }

  private Optional<KwaveRequest.Legs> legs() {
    Path file = chosen.checkpoint;
    if ((file != null) != (chosen.legSeconds != null || chosen.legSteps != null)) {
      throw new BadInputException(
          "`checkpoint_file` goes with `checkpoint_interval` or `checkpoint_timesteps`. Give both, or neither.");
    }
    if (file == null) {
      return Optional.empty();
    }
    if (Targets.isSame(file, in) || Targets.isSame(file, out)) {
      throw new BadInputException("`checkpoint_file` must be neither the input nor the output.");
    }
    int most = Integer.MAX_VALUE;
    return Optional.of(
        new KwaveRequest.Legs(
            file,
            Options.within(
                "checkpoint_interval",
                Objects.requireNonNullElse(chosen.legSeconds, most),
                1,
                most),
            Options.within(
                "checkpoint_timesteps",
                Objects.requireNonNullElse(chosen.legSteps, most),
                1,
                most)));
  }

  private static Product product(String name) {
    return Stream.of(Product.values())
        .filter(product -> product.key().equals(name))
        .findFirst()
        .orElseThrow(() ->
            new BadInputException(
                "'%s' cannot be recorded. Choose from %s."
                    .formatted(name, String.join(", ", outputs().keySet()))));
  }

  private Kwave with(Consumer<Chosen> change) {
    return new Kwave(in, out, chosen.with(change));
  }
}
