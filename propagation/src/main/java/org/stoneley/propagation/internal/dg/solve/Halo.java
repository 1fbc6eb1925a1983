package org.stoneley.propagation.internal.dg.solve;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Request;

/**
 * The halo exchange of dg: sends the face values of this rank's elements to the ranks beside them,
 * in one message for each time-step level and neighbour.
 */
final class Halo {
  private final Communicator ranks;
  private final LocalElementLayout layout;
  private final Field traces;
  private final int faceSize;
  private final Map<Integer, Field> outboxes = new HashMap<>();
  private final List<Request> pending = new ArrayList<>();
  private final float[][] outgoing;
  private final float[][] incoming;
  private long waited;

  Halo(Communicator ranks, LocalElementLayout layout, Field traces, int faceSize) {
    this.ranks = ranks;
    this.layout = layout;
    this.traces = traces;
    this.faceSize = faceSize;
    outgoing = buffers(layout.sent);
    incoming = buffers(layout.received);
  }

  /** The kernel that packs a level's traces for other ranks, if they need any. */
  List<Kernel> packing(Backend backend, int level) {
    List<Integer> sides = layout.sent.get(level).all();
    if (sides.isEmpty()) {
      return List.of();
    }
    int rows = ElementBlock.padded(sides.size());
    int[] points = new int[rows * faceSize];
    Arrays.setAll(
        points,
        n ->
            n / faceSize < sides.size()
                ? layout.point(sides.get(n / faceSize)) + n % faceSize
                : Numbering.NONE);
    Field outbox = backend.allocate("outbox", Shape.perElement(faceSize, rows));
    outboxes.put(level, outbox);
    Scratch trace = new Scratch(faceSize);
    Phase nodes = Phase.over(faceSize, 1, 1);
    return List.of(
        new ElementKernel(
            "pack",
            List.of(0, rows),
            List.of(new Link(traces, new Numbering(faceSize, points), trace)),
            List.of(nodes.set(new Stored(outbox), nodes.at(trace))),
            List.of()));
  }

  /** Sends the packed traces of the levels up to this one. */
  void start(int highest) {
    for (int level = 0; ranks.size() > 1 && level <= highest; level++) {
      Field outbox = outboxes.get(level);
      if (outbox != null) {
        outbox.read(outbox.shape().box(), outgoing[level]);
      }
      int tag = level;
      post(
          layout.received.get(level),
          incoming[level],
          (part, peer) -> ranks.startReceive(part, peer, tag));
      post(
          layout.sent.get(level),
          outgoing[level],
          (part, peer) -> ranks.startSend(part, peer, tag));
    }
  }

  void finish(int highest) {
    if (pending.isEmpty()) {
      return;
    }
    long began = System.nanoTime();
    pending.forEach(Request::await);
    pending.clear();
    waited += System.nanoTime() - began;
    for (int level = 0; level <= highest; level++) {
      RowRuns.write(traces, layout.firstGhosts.get(level), incoming[level]);
    }
  }

  double waitedSeconds() {
    return waited * 1e-9;
  }

  private void post(
      LocalElementLayout.Border border,
      float[] values,
      BiFunction<MemorySegment, Integer, Request> start) {
    long done = 0;
    for (Map.Entry<Integer, List<Integer>> peer : border.sides().entrySet()) {
      long bytes = (long) peer.getValue().size() * faceSize * Float.BYTES;
      pending.add(start.apply(MemorySegment.ofArray(values).asSlice(done, bytes), peer.getKey()));
      done += bytes;
    }
  }

  private float[][] buffers(List<LocalElementLayout.Border> borders) {
    return borders.stream()
        .map(border -> new float[(int) border.points(faceSize)])
        .toArray(float[][]::new);
  }
}
