package org.stoneley.compute.internal.cpu;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.cpu.Dataflow.Node;
import org.stoneley.compute.internal.cpu.code.Loop;
import org.stoneley.compute.internal.cpu.code.Loop.Code;
import org.stoneley.compute.internal.cpu.code.Loop.Motion;
import org.stoneley.compute.internal.cpu.code.Loop.Op;
import org.stoneley.compute.internal.cpu.code.LoopCode;
import org.stoneley.compute.internal.cpu.code.LoopEmitter;
import org.stoneley.compute.internal.kernel.Expr;

/** Lowers a kernel's operations to {@link Loop}s, and the arguments that bind them to memory. */
final class LoopBuilder {
  /** How an offset moves. */
  record Walk(Motion motion, long rowStride, long planeStride) {}

  /** Memory that a loop walks through. Operands of one owner and walk make one stream. */
  record Operand(Object owner, long address, Walk walk) {}

  /** A loop with its code, its arguments and the owner of each stream. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read by generated code.
  record Bound(Loop loop, LoopCode code, long[] arguments, List<Object> owners) {}

  private record Stream(Object owner, Walk walk) {}

  private final Map<Node, Operand> memory;

  /** The lowest address of each stream. */
  private final Map<Stream, Long> bases = new LinkedHashMap<>();

  private final Map<Node, Integer> results = new HashMap<>();
  private final List<Op> ops = new ArrayList<>();

  private LoopBuilder(Map<Node, Operand> memory) {
    this.memory = memory;
  }

  /**
   * The loops that do some operations when they are run in turn.
   *
   * @param locate finds what a load or a store names, at the start of row 0 of plane 0
   * @param rows the most rows that a loop will do before the next, if there are several
   */
  static List<Bound> loops(
      List<Node> order,
      Function<Expr, Operand> locate,
      long rowBytes,
      int rows,
      Tuning tuning,
      Pages pages) {
    List<List<Node>> parts = LoopFission.of(order, tuning.loopSize());
    Map<Node, Operand> spills = spills(parts, rowBytes, rows, tuning.threads(), pages);
    List<Bound> loops = new ArrayList<>();
    for (List<Node> part : parts) {
      Set<Node> nodes = new LinkedHashSet<>();
      for (Node node : part) {
        nodes.addAll(node.inputs);
        nodes.add(node);
      }
      Map<Node, Operand> memory = constants(nodes, pages);
      for (Node node : nodes) {
        memory.computeIfAbsent(
            node, _ -> node.place == null ? spills.get(node) : locate.apply(node.place));
      }
      LoopBuilder builder = new LoopBuilder(memory);
      memory
          .values()
          .forEach(at -> builder.bases.merge(new Stream(at.owner, at.walk), at.address, Math::min));
      part.forEach(builder::compute);
      loops.add(builder.bind(tuning, rowBytes));
    }
    return loops;
  }

  /** Each constant fills a line, because HotSpot would repeat a broadcast at every use. */
  private static Map<Node, Operand> constants(Set<Node> nodes, Pages pages) {
    long count = nodes.stream().filter(node -> node.place instanceof Expr.Constant).count();
    MemorySegment table = pages.allocate(count * FieldLayout.LINE);
    Map<Node, Operand> constants = new LinkedHashMap<>();
    for (Node node : nodes) {
      if (node.place instanceof Expr.Constant(float value)) {
        MemorySegment line = table.asSlice((long) constants.size() * FieldLayout.LINE);
        for (int lane = 0; lane < Backend.ALIGNMENT; lane++) {
          line.setAtIndex(ValueLayout.JAVA_FLOAT, lane, value);
        }
        constants.put(node, new Operand(table, line.address(), new Walk(Motion.PLANE, 0, 0)));
      }
    }
    return constants;
  }

  /** The scratch of each value that passes from one part to another. */
  private static Map<Node, Operand> spills(
      List<List<Node>> parts, long rowBytes, int rows, int threads, Pages pages) {
    Set<Node> passed = new LinkedHashSet<>();
    for (List<Node> part : parts) {
      Set<Node> own = new HashSet<>(part);
      for (Node node : part) {
        node.inputs.stream()
            .filter(input -> !input.isLeaf() && !own.contains(input))
            .forEach(passed::add);
      }
    }
    long row = Math.ceilDiv(rowBytes, FieldLayout.LINE) * FieldLayout.LINE;
    long slot = row * rows + FieldLayout.LINE;
    Walk walk = new Walk(Motion.SCRATCH, row, slot * passed.size());
    long base = pages.allocate(walk.planeStride * threads).address();
    Map<Node, Operand> spills = new HashMap<>();
    for (Node node : passed) {
      spills.put(node, new Operand(node, base + slot * spills.size(), walk));
    }
    return spills;
  }

  private void compute(Node node) {
    int[] in = Arrays.copyOf(node.inputs.stream().mapToInt(this::fetch).toArray(), 3);
    if (node.code == Code.STORE) {
      access(Code.STORE, node, in[0]);
      return;
    }
    results.put(node, ops.size());
    ops.add(new Op(node.code, in[0], in[1], in[2]));
    if (memory.containsKey(node)) {
      access(Code.STORE, node, ops.size() - 1);
    }
  }

  private int fetch(Node node) {
    return results.computeIfAbsent(node, _ -> access(Code.LOAD, node, 0));
  }

  private int access(Code code, Node node, int value) {
    Operand operand = Objects.requireNonNull(memory.get(node));
    Stream stream = new Stream(operand.owner, operand.walk);
    long displacement = operand.address - bases.getOrDefault(stream, 0L);
    ops.add(new Op(code, List.copyOf(bases.keySet()).indexOf(stream), displacement, value));
    return ops.size() - 1;
  }

  private Bound bind(Tuning tuning, long rowBytes) {
    List<Stream> streams = List.copyOf(bases.keySet());
    List<Walk> walks = streams.stream().map(Stream::walk).distinct().toList();
    Loop loop =
        new Loop(
            tuning.lanes(),
            walks.stream().map(Walk::motion).toList(),
            streams.stream().map(stream -> walks.indexOf(stream.walk)).toList(),
            ops);
    long[] arguments = loop.arguments(rowBytes);
    for (int i = 0; i < walks.size(); i++) {
      arguments[Loop.walkSlot(i)] = walks.get(i).rowStride();
      arguments[Loop.walkSlot(i) + 1] = walks.get(i).planeStride();
    }
    int next = 0;
    for (long base : bases.values()) {
      arguments[loop.streamSlot(next++)] = base;
    }
    List<Object> owners = streams.stream().map(Stream::owner).toList();
    return new Bound(loop, LoopEmitter.codeOf(loop, tuning.direct()), arguments, owners);
  }
}
