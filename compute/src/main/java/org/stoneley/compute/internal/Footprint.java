package org.stoneley.compute.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * The memory that a job's fields will take on a back end.
 *
 * @param largestField the bytes of the largest, which must fit in one of a device's buffers
 */
public record Footprint(long bytes, long largestField) {
  /** Runs a job's own estimate, and notes the largest shape whose size it asks for. */
  public static Footprint of(Backend backend, ToLongFunction<Backend> estimate) {
    Gauge gauge = new Gauge(backend);
    long bytes = estimate.applyAsLong(gauge);
    return new Footprint(bytes, gauge.largest);
  }

  public boolean fits(Backend backend) {
    return bytes <= backend.availableBytes() && largestField <= backend.largestBuffer();
  }

  /** The refusal of a field that is too large for one buffer, with the cure. */
  public Optional<String> oversizedField(Backend backend) {
    long most = backend.largestBuffer();
    return largestField <= most
        ? Optional.empty()
        : Optional.of(
            "one field of the run needs %s MB, and a buffer holds at most %s MB on %s. Use more ranks, which share out each field, a smaller grid, another `device` or `backend = cpu`."
                .formatted(
                    Math.ceilDiv(largestField, 1_000_000),
                    most / 1_000_000,
                    backend.description()));
  }

  /** Answers as a back end does, and holds no fields. */
  private static final class Gauge extends BackendScope {
    private final Backend backend;
    private long largest;

    Gauge(Backend backend) {
      super(backend);
      this.backend = backend;
    }

    @Override
    public long bytes(Shape shape) {
      long bytes = backend.bytes(shape);
      largest = Math.max(largest, bytes);
      return bytes;
    }

    @Override
    public Field allocate(String name, Shape shape) {
      throw new UnsupportedOperationException("An estimate allocates nothing");
    }

    @Override
    public Program compile(
        List<List<Kernel>> phases, int longestRun, @Nullable ActiveRegion region) {
      throw new UnsupportedOperationException("An estimate compiles nothing");
    }

    @Override
    public void close() {}
  }
}
