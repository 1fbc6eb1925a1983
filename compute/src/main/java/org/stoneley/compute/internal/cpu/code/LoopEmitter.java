package org.stoneley.compute.internal.cpu.code;

import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.LinkedHashMap;
import java.util.Map;
import org.stoneley.compute.internal.cpu.code.Loop.Motion;
import org.stoneley.compute.internal.cpu.code.Loop.Op;
import org.stoneley.compute.internal.kernel.GridKernel;

/**
 * Turns a {@link Loop} into one flat method. Calls to helpers would stop HotSpot from inlining, and
 * it would then box the vectors.
 */
public final class LoopEmitter {
  private static final int ARGUMENTS = 1;
  private static final int Y = 2;
  private static final int ROWS = 3;
  private static final int Z = 4;
  private static final int WORKER = 5;
  private static final int CACHED_LOOPS = 2048;
  private static final Map<Loop, LoopCode> CACHE = new LinkedHashMap<>(64, 0.75f, true);

  private final Loop loop;
  private final CodeBuilder code;
  private final Vectors vectors;
  private final int[] rowStarts;
  private final int[] rowStrides;
  private final int[] addresses;
  private final int[] results;
  private int flushBias;

  private LoopEmitter(Loop loop, CodeBuilder code) {
    this.loop = loop;
    this.code = code;
    vectors = new Vectors(code, loop.lanes());
    rowStarts = new int[loop.streams().size()];
    rowStrides = new int[rowStarts.length];
    addresses = new int[rowStarts.length];
    results = new int[loop.ops().size()];
  }

  /** The code of a loop, shared by all who ask for an equal one. */
  public static synchronized LoopCode codeOf(Loop loop) {
    if (CACHE.size() > CACHED_LOOPS) {
      CACHE.remove(CACHE.keySet().iterator().next());
    }
    return CACHE.computeIfAbsent(
        loop, _ -> Vectors.implement(LoopCode.class, code -> new LoopEmitter(loop, code).emit()));
  }

  private void emit() {
    code.iload(ROWS).ifThen(Opcode.IFLE, CodeBuilder::return_);
    argument(0);
    int rowBytes = vectors.keep(TypeKind.LONG);
    for (int stream = 0; stream < rowStarts.length; stream++) {
      start(stream);
    }
    vectors.broadcast(() -> code.loadConstant(GridKernel.FLUSH_BIAS));
    flushBias = vectors.keep(TypeKind.REFERENCE);
    level(Motion.PLANE, 0);

    Label nextRow = code.newBoundLabel();
    level(Motion.ROW, 0);
    code.lconst_0();
    int x = vectors.keep(TypeKind.LONG);

    Label nextVector = code.newBoundLabel();
    level(Motion.POINT, x);
    code.lload(x).loadConstant((long) loop.lanes() * Float.BYTES).ladd().lstore(x);
    // An inequality hides the trip count. Unrolling would only multiply the time to compile.
    code.lload(x).lload(rowBytes).lxor().lconst_0().lcmp().ifne(nextVector);

    for (int stream = 0; stream < rowStarts.length; stream++) {
      if (loop.streams().get(stream) != Motion.PLANE) {
        code.lload(rowStarts[stream]).lload(rowStrides[stream]).ladd().lstore(rowStarts[stream]);
      }
    }
    code.iinc(ROWS, -1).iload(ROWS).ifgt(nextRow).return_();
  }

  private void start(int stream) {
    int slot = Loop.streamSlot(stream);
    boolean scratch = loop.streams().get(stream) == Motion.SCRATCH;
    argument(slot + 1);
    rowStrides[stream] = vectors.keep(TypeKind.LONG);
    argument(slot);
    argument(slot + 2);
    code.iload(scratch ? WORKER : Z).i2l().lmul().ladd();
    if (!scratch) {
      code.lload(rowStrides[stream]).iload(Y).i2l().lmul().ladd();
    }
    rowStarts[stream] = vectors.keep(TypeKind.LONG);
  }

  /** Emits what changes at this level of the loop nest, and at no deeper one. */
  private void level(Motion level, int x) {
    for (int stream = 0; stream < rowStarts.length; stream++) {
      if (levelOf(stream) == level) {
        code.lload(rowStarts[stream]);
        if (level == Motion.POINT) {
          code.lload(x).ladd();
        }
        vectors.bound();
        addresses[stream] = vectors.keep(TypeKind.LONG);
      }
    }
    for (int i = 0; i < results.length; i++) {
      Op op = loop.ops().get(i);
      if (levelOf(op) == level) {
        instruction(op);
        if (op.code() != Loop.Code.STORE) {
          results[i] = vectors.keep(TypeKind.REFERENCE);
        }
      }
    }
  }

  private Motion levelOf(int stream) {
    Motion motion = loop.streams().get(stream);
    return motion == Motion.SCRATCH ? Motion.POINT : motion;
  }

  private Motion levelOf(Op op) {
    return switch (op.code()) {
      case CONSTANT -> Motion.PLANE;
      case LOAD -> levelOf(op.a());
      default -> Motion.POINT;
    };
  }

  private void instruction(Op op) {
    switch (op.code()) {
      case CONSTANT -> vectors.broadcast(() -> constant(op.a()));
      case LOAD -> vectors.load(addresses[op.a()], op.b());
      case STORE -> push(op.b()).store(addresses[op.a()]);
      case ADD -> push(op.a(), op.b()).binary("add");
      case SUBTRACT -> push(op.a(), op.b()).binary("sub");
      case MULTIPLY -> push(op.a(), op.b()).binary("mul");
      case FMA -> push(op.a(), op.b(), op.c()).fma();
      case SELECT -> push(op.c(), op.b(), op.a()).select();
      case FLUSH -> {
        push(op.a());
        code.aload(flushBias);
        vectors.binary("add");
        code.aload(flushBias);
        vectors.binary("sub");
      }
    }
  }

  private Vectors push(long... ops) {
    for (long op : ops) {
      code.aload(results[(int) op]);
    }
    return vectors;
  }

  private void constant(int number) {
    argument(loop.constantSlot(number));
    code.l2i().invokestatic(CD_Float, "intBitsToFloat", MethodTypeDesc.of(CD_float, CD_int));
  }

  private void argument(int slot) {
    code.aload(ARGUMENTS).loadConstant(slot).laload();
  }
}
