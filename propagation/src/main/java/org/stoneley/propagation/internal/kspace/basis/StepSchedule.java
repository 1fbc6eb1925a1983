package org.stoneley.propagation.internal.kspace.basis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Kernel;

/**
 * The kernels of a k-space time step in order, with the messages among ranks that come between
 * them.
 */
public final class StepSchedule {
  /** A kernel, or else something that the host does. */
  private record Item(@Nullable Kernel kernel, Runnable action) {}

  private final Backend backend;
  private final List<Item> items = new ArrayList<>();

  public StepSchedule(Backend backend) {
    this.backend = backend;
  }

  public StepSchedule add(Kernel kernel) {
    items.add(new Item(kernel, () -> {}));
    return this;
  }

  /** Adds all of another schedule, which can so serve many without being written again. */
  public StepSchedule addAll(StepSchedule other) {
    items.addAll(other.items);
    return this;
  }

  /** Something that the host does once the kernels so far have run. */
  void act(Runnable action) {
    items.add(new Item(null, action));
  }

  /** The whole, to be run with the number of a step. */
  public IntConsumer compile() {
    List<Program> parts = new ArrayList<>();
    List<Kernel> pending = new ArrayList<>();
    for (Item item : items) {
      if (item.kernel != null) {
        pending.add(item.kernel);
      } else {
        compile(pending, parts);
        parts.add((_, _) -> item.action.run());
      }
    }
    compile(pending, parts);
    Program[] all = parts.toArray(Program[]::new);
    return step -> {
      for (Program part : all) {
        part.run(step, 1);
      }
    };
  }

  private void compile(List<Kernel> pending, List<Program> parts) {
    if (!pending.isEmpty()) {
      parts.add(backend.compile(List.of(List.copyOf(pending)), 1));
      pending.clear();
    }
  }
}
