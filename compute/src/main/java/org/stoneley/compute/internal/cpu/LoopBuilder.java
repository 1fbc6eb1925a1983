package org.stoneley.compute.internal.cpu;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.cpu.Dataflow.Node;
import org.stoneley.compute.internal.cpu.code.Loop;
import org.stoneley.compute.internal.cpu.code.Loop.Code;
import org.stoneley.compute.internal.cpu.code.Loop.Motion;
import org.stoneley.compute.internal.cpu.code.Loop.Op;
import org.stoneley.compute.internal.cpu.code.LoopCode;
import org.stoneley.compute.internal.cpu.code.LoopEmitter;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;

/** Lowers one part of a kernel to a {@link Loop} and the arguments that bind it to memory. */
final class LoopBuilder {
  /** How an offset moves. */
  record Walk(Motion motion, long rowStride, long planeStride) {}

  /** Memory that a loop walks through. */
  record Operand(long base, Walk walk) {}

  /** A loop with its code and its arguments. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read by generated code.
  record Bound(Loop loop, LoopCode code, long[] arguments) {}

  private final int x0;

  /** Each constant fills a line. HotSpot would repeat a broadcast at every use. */
  private final MemorySegment table;

  private final Map<Node, Operand> spills;
  private final Map<Field, Long> lowest = new HashMap<>();
  private final Map<Node, Integer> results = new HashMap<>();
  private final List<Operand> operands = new ArrayList<>();
  private final List<Float> constants = new ArrayList<>();
  private final List<Op> ops = new ArrayList<>();

  private LoopBuilder(int x0, Map<Node, Operand> spills, MemorySegment table) {
    this.table = table;
    this.x0 = x0;
    this.spills = spills;
  }

  /**
   * Lowers a part, for rows from x0 to x1.
   *
   * @param spills the scratch of each value that passes from one part to another
   */
  static Bound build(
      List<Node> part, Map<Node, Operand> spills, int x0, int x1, Tuning tuning, Pages pages) {
    long constants =
        part.stream()
            .flatMap(node -> node.inputs.stream())
            .filter(input -> input.place instanceof Expr.Constant)
            .distinct()
            .count();
    LoopBuilder builder = new LoopBuilder(x0, spills, pages.allocate(constants * Layout.LINE));
    for (Node node : part) {
      for (Node input : node.inputs) {
        if (input.place instanceof Expr.Neighbour read) {
          builder.lowest.merge(read.field(), distance(read), Math::min);
        }
      }
    }
    part.forEach(builder::compute);
    return builder.bind(tuning, (long) (x1 - x0) * Float.BYTES);
  }

  private void compute(Node node) {
    int[] in = Arrays.copyOf(node.inputs.stream().mapToInt(this::fetch).toArray(), 3);
    if (node.place instanceof Expr.Neighbour target) {
      ops.add(new Op(Code.STORE, stream(target.field()), in[0], 0));
      return;
    }
    results.put(node, ops.size());
    ops.add(new Op(node.code, in[0], in[1], in[2]));
    Operand spill = spills.get(node);
    if (spill != null) {
      ops.add(new Op(Code.STORE, stream(spill), ops.size() - 1, 0));
    }
  }

  private int fetch(Node node) {
    return results.computeIfAbsent(
        node,
        _ -> {
          ops.add(read(node));
          return ops.size() - 1;
        });
  }

  private Op read(Node node) {
    if (node.place instanceof Expr.Constant(float value)) {
      constants.add(value);
      Operand table = new Operand(this.table.address(), new Walk(Motion.PLANE, 0, 0));
      return new Op(Code.LOAD, stream(table), (constants.size() - 1L) * Layout.LINE, 0);
    }
    if (node.place instanceof Expr.Neighbour read) {
      long displacement = distance(read) - lowest.getOrDefault(read.field(), 0L);
      return new Op(Code.LOAD, stream(read.field()), displacement, 0);
    }
    return new Op(Code.LOAD, stream(Objects.requireNonNull(spills.get(node))), 0, 0);
  }

  private int stream(Field field) {
    NativeField memory = (NativeField) field;
    Layout layout = memory.layout();
    Motion motion =
        layout.xStride() != 0 ? Motion.POINT : layout.yStride() != 0 ? Motion.ROW : Motion.PLANE;
    long base = memory.address(x0, 0, 0) + lowest.getOrDefault(field, 0L);
    return stream(new Operand(base, new Walk(motion, layout.yStride(), layout.zStride())));
  }

  private int stream(Operand operand) {
    if (!operands.contains(operand)) {
      operands.add(operand);
    }
    return operands.indexOf(operand);
  }

  private Bound bind(Tuning tuning, long rowBytes) {
    List<Walk> walks = operands.stream().map(Operand::walk).distinct().toList();
    Loop loop =
        new Loop(
            tuning.lanes(),
            walks.stream().map(Walk::motion).toList(),
            operands.stream().map(operand -> walks.indexOf(operand.walk())).toList(),
            ops);
    long[] arguments = loop.arguments(rowBytes);
    for (int i = 0; i < walks.size(); i++) {
      arguments[Loop.walkSlot(i)] = walks.get(i).rowStride();
      arguments[Loop.walkSlot(i) + 1] = walks.get(i).planeStride();
    }
    for (int i = 0; i < operands.size(); i++) {
      arguments[loop.streamSlot(i)] = operands.get(i).base();
    }
    for (int i = 0; i < constants.size() * Backend.ALIGNMENT; i++) {
      table.setAtIndex(ValueLayout.JAVA_FLOAT, i, constants.get(i / Backend.ALIGNMENT));
    }
    return new Bound(loop, LoopEmitter.codeOf(loop, tuning.direct()), arguments);
  }

  private static long distance(Expr.Neighbour read) {
    return ((NativeField) read.field()).layout().distance(read.dx(), read.dy(), read.dz());
  }
}
