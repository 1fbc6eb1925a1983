package org.stoneley.waves;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.stoneley.base.internal.Options;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Streaming;
import org.stoneley.compute.internal.backends.Timing;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.bench.MethodRate;
import org.stoneley.propagation.internal.bench.Throughput;
import org.stoneley.propagation.internal.bench.Workload;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.run.Devices;
import org.stoneley.propagation.internal.run.Methods;

/**
 * Measures how fast a back end steps a heterogeneous cube, which takes about a minute. It is
 * immutable: each setter returns a new one.
 *
 * <pre>{@code
 * Benchmarks.Report report = Benchmarks.ofAll().backend("cpu").threads(1).size(128).run();
 * double bandwidth = report.streamingBytesPerSecond();
 * }</pre>
 */
public final class Benchmarks {
  private static final int SMALLEST = 16;
  private static final int LARGEST = 2048;

  private static final class Chosen extends Options<Chosen> {
    String backend = "auto";
    OptionalInt device = OptionalInt.empty();
    int threads;
    OptionalInt size = OptionalInt.empty();
  }

  private final Chosen chosen;

  private Benchmarks(Chosen chosen) {
    this.chosen = chosen;
  }

  /**
   * A benchmark of each form of the wave equation, each other method, and the spectral-element
   * kernel.
   */
  public static Benchmarks ofAll() {
    return new Benchmarks(new Chosen());
  }

  /** One of {@link MachineCheck#backends}. The default is {@code auto}. */
  public Benchmarks backend(String name) {
    return with(copy -> copy.backend = name);
  }

  /** The number of the GPU. */
  public Benchmarks device(int number) {
    return with(copy -> copy.device = OptionalInt.of(number));
  }

  /** How many threads to use. The default, 0, is one on each core. */
  public Benchmarks threads(int threads) {
    return with(copy -> copy.threads = threads);
  }

  /**
   * The cells along each side of the cube, before absorbing layers. The default is 256 on the CPU,
   * 512 on a GPU and 64 on a processor that acts as one, or the largest half of that which fits.
   *
   * @throws BadInputException unless it is from 16 to 2048
   */
  public Benchmarks size(int cells) {
    return with(
        copy -> copy.size = OptionalInt.of(Options.within("size", cells, SMALLEST, LARGEST)));
  }

  /**
   * Runs each in turn.
   *
   * @throws BadInputException if the back end cannot run here, or the cube does not fit on it
   */
  public Report run() {
    OptionalInt size = chosen.size;
    String description;
    int cells;
    double streaming;
    try (Backend open = open()) {
      cells = size.orElse(open.isGpu() ? 512 : open.name().equals("cpu") ? 256 : 64);
      while (size.isEmpty() && cells > SMALLEST && bytes(cells, open) > open.availableBytes()) {
        cells /= 2;
      }
      long bytes = bytes(cells, open);
      if (bytes > open.availableBytes()) {
        throw new BadInputException(
            "A cube of size %d needs %d MB, and %d MB are free; use a smaller size"
                .formatted(cells, bytes / 1_000_000, open.availableBytes() / 1_000_000));
      }
      description = open.description();
      streaming = Streaming.copyBytesPerSecond(open);
    }
    List<Result> results = new ArrayList<>();
    for (Workload workload : Workload.values()) {
      try (Backend open = open()) {
        results.add(
            new Result(workload.title(), Throughput.measure(workload, cells, open), streaming));
      }
    }
    List<MethodResult> methods = new ArrayList<>();
    for (String method : Methods.names().stream().filter(name -> !name.equals("fd")).toList()) {
      try (Backend open = open()) {
        MethodRate.measure(method, cells, open).map(MethodResult::new).ifPresent(methods::add);
      }
    }
    try (Backend open = open()) {
      return new Report(
          description, cells, streaming, results, methods, Throughput.measureElements(cells, open));
    }
  }

  private Backend open() {
    return Devices.open(chosen.backend, chosen.threads, chosen.device);
  }

  private Benchmarks with(Consumer<Chosen> change) {
    return new Benchmarks(chosen.with(change));
  }

  private static long bytes(int size, Backend backend) {
    Workload largest = Workload.ELASTIC;
    return FiniteDifferences.plan(largest.problem(size), largest.accuracy()).bytes(backend);
  }

  /** All that one benchmark measured. */
  public static final class Report {
    private final String backend;
    private final double streaming;
    private final List<Result> results;
    private final List<MethodResult> methods;
    private final int size;
    private final Throughput.Elements elements;

    private Report(
        String backend,
        int size,
        double streaming,
        List<Result> results,
        List<MethodResult> methods,
        Throughput.Elements elements) {
      this.methods = List.copyOf(methods);
      this.size = size;
      this.elements = elements;
      this.backend = backend;
      this.streaming = streaming;
      this.results = List.copyOf(results);
    }

    /** The back end that ran, in a line for people. */
    public String backendDescription() {
      return backend;
    }

    /** The cells along each side of the cube. */
    public int size() {
      return size;
    }

    /** The copy bandwidth, reads and writes together, on arrays that fit no cache. */
    public double streamingBytesPerSecond() {
      return streaming;
    }

    public List<Result> results() {
      return results;
    }

    /** The methods other than {@code fd}, of those whose plans fit in memory. */
    public List<MethodResult> methods() {
      return methods;
    }

    /** The time of one spectral element of degree 4 in the elastic stiffness kernel. */
    public double secondsPerElement() {
      return elements.timing().seconds() / elements.count();
    }

    public KernelResult elementKernel() {
      return new KernelResult(elements.timing(), streaming);
    }
  }

  /** The speed of a method on its own plan of a shot in two layers. */
  public static final class MethodResult {
    private final MethodRate rate;

    private MethodResult(MethodRate rate) {
      this.rate = rate;
    }

    public Method method() {
      return Method.named(rate.method());
    }

    /** Grid points or elements, absorbing layers included. */
    public long points() {
      return rate.points();
    }

    /** How many steps were timed. */
    public long steps() {
      return rate.steps();
    }

    public double pointsPerSecond() {
      return (double) rate.points() * rate.steps() / rate.seconds();
    }
  }

  /** The speed of one kernel alone, a step at a time. */
  public static final class KernelResult {
    private final Timing timing;
    private final double streaming;

    private KernelResult(Timing timing, double streaming) {
      this.timing = timing;
      this.streaming = streaming;
    }

    public String name() {
      return timing.kernel();
    }

    public double seconds() {
      return timing.seconds();
    }

    /** The least traffic with memory: each value that it reads or writes, once. */
    public long bytes() {
      return timing.bytes();
    }

    /** The rate of that traffic over the copy bandwidth. Above 1, the fields fit a cache. */
    public double shareOfBandwidth() {
      return timing.bytesPerSecond() / streaming;
    }
  }

  /** The speed of one form of the wave equation. Points include the absorbing layers'. */
  public static final class Result {
    private final String name;
    private final Throughput throughput;
    private final double streaming;

    private Result(String name, Throughput throughput, double streaming) {
      this.streaming = streaming;
      this.name = name;
      this.throughput = throughput;
    }

    public String name() {
      return name;
    }

    public long points() {
      return throughput.points();
    }

    /** How many steps were timed. */
    public long steps() {
      return throughput.steps();
    }

    /** The rate of the main kernels alone. */
    public double interiorPointsPerSecond() {
      return throughput.interior();
    }

    /** The rate of a run from rest, with absorbing layers, a source and receivers. */
    public double wholePointsPerSecond() {
      return throughput.whole();
    }

    /** The memory of a point, with halos and padding, beside the absorbing layers' own fields. */
    public double bytesPerPoint() {
      return throughput.bytesPerPoint();
    }

    /** The grid kernels of a step, in their order. */
    public List<KernelResult> kernels() {
      return throughput.kernels().stream()
          .map(timing -> new KernelResult(timing, streaming))
          .toList();
    }
  }
}
