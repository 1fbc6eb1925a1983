package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
  /** Memory that a loop walks through. */
  record Operand(Motion motion, long base, long rowStride, long planeStride) {}

  /** A loop with its code and its arguments. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read by generated code.
  record Bound(Loop loop, LoopCode code, long[] arguments) {}

  private final int x0;
  private final Map<Node, Operand> spills;
  private final Map<Field, Long> lowest = new HashMap<>();
  private final Map<Node, Integer> results = new HashMap<>();
  private final List<Operand> operands = new ArrayList<>();
  private final List<Float> constants = new ArrayList<>();
  private final List<Op> ops = new ArrayList<>();

  private LoopBuilder(int x0, Map<Node, Operand> spills) {
    this.x0 = x0;
    this.spills = spills;
  }

  /**
   * Lowers a part, for rows from x0 to x1.
   *
   * @param spills the scratch of each value that passes from one part to another
   */
  static Bound build(List<Node> part, Map<Node, Operand> spills, int x0, int x1, int lanes) {
    LoopBuilder builder = new LoopBuilder(x0, spills);
    for (Node node : part) {
      for (Node input : node.inputs) {
        if (input.place instanceof Expr.Neighbour read) {
          builder.lowest.merge(read.field(), distance(read), Math::min);
        }
      }
    }
    part.forEach(builder::compute);
    return builder.bind(lanes, (long) (x1 - x0) * Float.BYTES);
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
      return new Op(Code.CONSTANT, constants.size() - 1, 0, 0);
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
    return stream(new Operand(motion, base, layout.yStride(), layout.zStride()));
  }

  private int stream(Operand operand) {
    if (!operands.contains(operand)) {
      operands.add(operand);
    }
    return operands.indexOf(operand);
  }

  private Bound bind(int lanes, long rowBytes) {
    Loop loop = new Loop(lanes, operands.stream().map(Operand::motion).toList(), ops);
    long[] arguments = loop.arguments(rowBytes);
    for (int i = 0; i < operands.size(); i++) {
      int slot = Loop.streamSlot(i);
      arguments[slot] = operands.get(i).base();
      arguments[slot + 1] = operands.get(i).rowStride();
      arguments[slot + 2] = operands.get(i).planeStride();
    }
    for (int i = 0; i < constants.size(); i++) {
      arguments[loop.constantSlot(i)] = Float.floatToRawIntBits(constants.get(i));
    }
    return new Bound(loop, LoopEmitter.codeOf(loop), arguments);
  }

  private static long distance(Expr.Neighbour read) {
    return ((NativeField) read.field()).layout().distance(read.dx(), read.dy(), read.dz());
  }
}
