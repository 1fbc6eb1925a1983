package org.stoneley.compute.internal.gpu;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.BackendScope;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * A scope of a {@link GpuBackend}: it notes the buffers of the fields and programs that are made
 * through it, as for one shot, so that they can be freed before the others.
 */
final class GpuScope extends BackendScope {
  private final GpuBackend backend;
  private final List<Field> fields = new ArrayList<>();
  private final List<Long> buffers = new ArrayList<>();
  private boolean closed;

  GpuScope(GpuBackend backend) {
    super(backend);
    this.backend = backend;
  }

  @Override
  public Field allocate(String name, Shape shape) {
    checkOpen();
    fields.add(backend.noting(buffers, () -> backend.allocate(name, shape)));
    return fields.getLast();
  }

  @Override
  public Program compile(List<List<Kernel>> phases, int longestRun, @Nullable ActiveRegion region) {
    checkOpen();
    Program program = backend.noting(buffers, () -> backend.compile(phases, longestRun, region));
    return (firstStep, steps) -> {
      checkOpen();
      program.run(firstStep, steps);
    };
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      backend.free(fields, buffers);
    }
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("The back end is closed");
    }
  }
}
