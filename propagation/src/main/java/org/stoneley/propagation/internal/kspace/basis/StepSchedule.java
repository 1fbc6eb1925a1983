package org.stoneley.propagation.internal.kspace.basis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Kernel;

/** The kernels of a step, with the messages that come between them. */
public final class StepSchedule {
  private final Backend backend;
  private final List<Program> parts = new ArrayList<>();
  private final List<Kernel> pending = new ArrayList<>();

  public StepSchedule(Backend backend) {
    this.backend = backend;
  }

  public StepSchedule add(Kernel kernel) {
    pending.add(kernel);
    return this;
  }

  /** Something that the host does once the kernels so far have run. */
  void act(Runnable action) {
    compilePending();
    parts.add((_, _) -> action.run());
  }

  /** The whole, to be run with the number of a step. */
  public IntConsumer compile() {
    compilePending();
    Program[] all = parts.toArray(Program[]::new);
    return step -> {
      for (Program part : all) {
        part.run(step, 1);
      }
    };
  }

  private void compilePending() {
    if (!pending.isEmpty()) {
      parts.add(backend.compile(List.of(List.copyOf(pending)), 1));
      pending.clear();
    }
  }
}
