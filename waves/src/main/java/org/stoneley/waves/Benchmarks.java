package org.stoneley.waves;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Streaming;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.bench.Throughput;
import org.stoneley.waves.internal.bench.Workload;
import org.stoneley.waves.internal.fd.FiniteDifferences;
import org.stoneley.waves.internal.run.Devices;

/** Measures how fast a back end steps a heterogeneous cube. It takes about a minute. */
public final class Benchmarks {
  private Benchmarks() {}

  /**
   * Runs each form of the wave equation in turn.
   *
   * @param threads how many threads to use, or 0 for one on each core
   * @param size the cells along each side of the cube, from 16 to 2048, before absorbing layers
   * @throws BadInputException if the back end cannot run here, or the cube does not fit on it
   */
  public static Report run(String backend, int threads, int size) {
    if (size < 16 || size > 2048) {
      throw new BadInputException("The size must be from 16 to 2048, not " + size);
    }
    String description;
    double streaming;
    try (Backend device = Devices.open(backend, threads)) {
      Workload largest = Workload.ELASTIC;
      long bytes = FiniteDifferences.plan(largest.problem(size), largest.accuracy()).bytes(device);
      if (bytes > device.availableBytes()) {
        throw new BadInputException(
            "A cube of size %d needs %d MB, and %d MB are free; use a smaller size"
                .formatted(size, bytes / 1_000_000, device.availableBytes() / 1_000_000));
      }
      description = device.description();
      streaming = Streaming.bytesPerSecond(device);
    }
    List<Result> results = new ArrayList<>();
    for (Workload workload : Workload.values()) {
      try (Backend device = Devices.open(backend, threads)) {
        results.add(new Result(workload.title(), Throughput.measure(workload, size, device)));
      }
    }
    return new Report(description, streaming, results);
  }

  /** All that one benchmark measured. */
  public static final class Report {
    private final String backend;
    private final double streaming;
    private final List<Result> results;

    private Report(String backend, double streaming, List<Result> results) {
      this.backend = backend;
      this.streaming = streaming;
      this.results = List.copyOf(results);
    }

    /** The back end that ran, in a line for people. */
    public String backendDescription() {
      return backend;
    }

    /** The rate at which the back end streams arrays that fit no cache. */
    public double streamingBytesPerSecond() {
      return streaming;
    }

    public List<Result> results() {
      return results;
    }
  }

  /** The speed of one form of the wave equation. Points include the absorbing layers'. */
  public static final class Result {
    private final String name;
    private final Throughput throughput;

    private Result(String name, Throughput throughput) {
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
  }
}
