package org.stoneley.compute.internal.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import org.stoneley.compute.internal.gpu.driver.CommandQueue;

/**
 * Submits the kernel launches of time steps to a GPU. A sequence of steps that comes a second time
 * is recorded as a graph, where the driver has them, and replayed from then on. That spares the
 * host a call for each launch, and lets kernels that touch different memory, such as opposite
 * absorbing layers, run side by side.
 */
final class StepScheduler {
  /** The launches of one step of a program. It is equal only to itself. */
  static final class Step {
    private final List<Launch> launches;

    Step(List<Launch> launches) {
      this.launches = launches;
    }
  }

  /** A graph holds at most so many steps, whose numbers reach it through a table. */
  static final int MOST_STEPS = 64;

  /** Enough launches that the device's pause between two graphs is a small share. */
  private static final int LAUNCHES = 96;

  /** Fewer launches than this gain nothing from a graph. */
  private static final int FEWEST_LAUNCHES = 4;

  private static final int REMEMBERED = 256;

  private final CommandQueue queue;
  private final HostTransfers transfers;
  private final long numberTable;
  private final List<Step> pending = new ArrayList<>();
  private final int[] numbers = new int[MOST_STEPS];
  private int launches;

  /** The sequences seen so far, with the last used last, and the graph of each that came again. */
  private final SequencedMap<List<Step>, Optional<CommandQueue.Graph>> seen =
      new LinkedHashMap<>(16, 0.75f, true);

  StepScheduler(CommandQueue queue, HostTransfers transfers, long numberTable) {
    this.queue = queue;
    this.transfers = transfers;
    this.numberTable = numberTable;
  }

  /** Queues a step, which may wait here until {@link #submit}. */
  void add(Step step, int number) {
    if (!step.launches.isEmpty()) {
      numbers[pending.size()] = number;
      pending.add(step);
      launches += step.launches.size();
    }
  }

  /** Submits if enough has been queued. Runs of whole powers of two then split into equal parts. */
  void submitIfFull() {
    if (pending.size() == MOST_STEPS
        || (launches >= LAUNCHES && Integer.bitCount(pending.size()) == 1)) {
      submit();
    }
  }

  /** Starts all that is queued, and does not wait for it. */
  void submit() {
    if (pending.isEmpty()) {
      return;
    }
    List<Step> steps = List.copyOf(pending);
    boolean worthRecording = launches >= FEWEST_LAUNCHES;
    pending.clear();
    launches = 0;
    Optional<CommandQueue.Graph> graph = worthRecording ? graphOf(steps) : Optional.empty();
    if (graph.isPresent()) {
      transfers.send(
          MemorySegment.ofArray(numbers).asSlice(0, steps.size() * JAVA_INT.byteSize()),
          numberTable);
      graph.get().launch();
      return;
    }
    for (int n = 0; n < steps.size(); n++) {
      for (Launch launch : steps.get(n).launches) {
        if (launch.stepped()) {
          launch.call().set(0, numbers[n]);
        }
        launch.call().launch(launch.blocks(), launch.threads());
      }
    }
    queue.flush();
  }

  private Optional<CommandQueue.Graph> graphOf(List<Step> steps) {
    boolean again = seen.containsKey(steps);
    Optional<CommandQueue.Graph> graph = seen.getOrDefault(steps, Optional.empty());
    if (again && graph.isEmpty()) {
      graph = queue.graph();
      graph.ifPresent(empty -> record(steps, empty));
    }
    seen.put(steps, graph);
    if (seen.size() > REMEMBERED) {
      seen.pollFirstEntry().getValue().ifPresent(CommandQueue.Graph::close);
    }
    return graph;
  }

  /** Each launch follows those that it conflicts with, less any that it follows through another. */
  private static void record(List<Step> steps, CommandQueue.Graph graph) {
    record Node(Launch launch, int step, BitSet ancestors) {}
    List<Node> nodes = new ArrayList<>();
    for (int step = 0; step < steps.size(); step++) {
      for (Launch launch : steps.get(step).launches) {
        BitSet ancestors = new BitSet();
        BitSet parents = new BitSet();
        for (int n = nodes.size() - 1; n >= 0; n = ancestors.previousClearBit(n - 1)) {
          Node earlier = nodes.get(n);
          if (launch.conflictsWith(earlier.launch, earlier.step == step)) {
            parents.set(n);
            ancestors.set(n);
            ancestors.or(earlier.ancestors);
          }
        }
        if (launch.stepped()) {
          launch.call().set(0, ~step);
        }
        graph.add(launch.call(), launch.blocks(), launch.threads(), parents.stream().toArray());
        nodes.add(new Node(launch, step, ancestors));
      }
    }
  }

  /** Drops all graphs. */
  void forget() {
    seen.values().forEach(graph -> graph.ifPresent(CommandQueue.Graph::close));
    seen.clear();
  }
}
