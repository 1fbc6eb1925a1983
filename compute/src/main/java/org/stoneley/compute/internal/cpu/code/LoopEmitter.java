package org.stoneley.compute.internal.cpu.code;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.LinkedHashMap;
import java.util.List;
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
  private static final int SKIP = 6;
  private static final int TRIM = 7;
  private static final int CACHED_LOOPS = 2048;
  private static final Map<Key, LoopCode> CACHE = new LinkedHashMap<>(64, 0.75f, true);

  private record Key(Loop loop, boolean direct) {}

  private final Loop loop;
  private final CodeBuilder code;
  private final Vectors vectors;
  private final int[] rowOffsets;
  private final int[] rowStrides;
  private final int[] bases;
  private final int[] addresses;
  private final int[] results;

  private int flushBias;

  private LoopEmitter(Loop loop, Vectors vectors) {
    this.loop = loop;
    this.vectors = vectors;
    code = vectors.code;
    rowOffsets = new int[loop.walks().size()];
    rowStrides = new int[rowOffsets.length];
    bases = new int[loop.streams().size()];
    addresses = new int[bases.length];
    results = new int[loop.ops().size()];
  }

  /**
   * The code of a loop, shared by all who ask for an equal one.
   *
   * @param direct whether to call the intrinsics, which {@link Vectors#hasIntrinsics} must allow
   */
  public static synchronized LoopCode codeOf(Loop loop, boolean direct) {
    if (CACHE.size() > CACHED_LOOPS) {
      CACHE.remove(CACHE.keySet().iterator().next());
    }
    int lanes = loop.lanes();
    return CACHE.computeIfAbsent(
        new Key(loop, direct),
        _ ->
            Vectors.implement(
                LoopCode.class,
                direct ? Intrinsics.data(lanes) : List.of(),
                code ->
                    new LoopEmitter(
                            loop, direct ? new Intrinsics(code, lanes) : new Vectors(code, lanes))
                        .emit()));
  }

  private void emit() {
    code.iload(ROWS).ifThen(Opcode.IFLE, CodeBuilder::return_);
    argument(0);
    code.iload(TRIM).i2l().lsub();
    int rowBytes = vectors.keep(TypeKind.LONG);
    for (int walk = 0; walk < rowOffsets.length; walk++) {
      start(walk);
    }
    for (int stream = 0; stream < bases.length; stream++) {
      argument(loop.streamSlot(stream));
      bases[stream] = vectors.keep(TypeKind.LONG);
    }

    level(Motion.PLANE, 0);

    Label nextRow = code.newBoundLabel();
    level(Motion.ROW, 0);
    code.iload(SKIP).i2l();
    int x = vectors.keep(TypeKind.LONG);

    Label nextVector = code.newBoundLabel();
    vectors.broadcast(() -> code.loadConstant(GridKernel.FLUSH_BIAS));
    flushBias = vectors.keep(TypeKind.REFERENCE);
    level(Motion.POINT, x);
    code.lload(x).loadConstant((long) loop.lanes() * Float.BYTES).ladd().lstore(x);
    // An inequality hides the trip count. Unrolling would only multiply the time to compile.
    code.lload(x).lload(rowBytes).lxor().lconst_0().lcmp().ifne(nextVector);

    for (int walk = 0; walk < rowOffsets.length; walk++) {
      if (levelOf(walk) != Motion.PLANE) {
        code.lload(rowOffsets[walk]).lload(rowStrides[walk]).ladd().lstore(rowOffsets[walk]);
      }
    }
    code.iinc(ROWS, -1).iload(ROWS).ifgt(nextRow).return_();
  }

  private void start(int walk) {
    int slot = Loop.walkSlot(walk);
    boolean scratch = loop.walks().get(walk) == Motion.SCRATCH;
    argument(slot);
    rowStrides[walk] = vectors.keep(TypeKind.LONG);
    argument(slot + 1);
    code.iload(scratch ? WORKER : Z).i2l().lmul();
    if (!scratch) {
      code.lload(rowStrides[walk]).iload(Y).i2l().lmul().ladd();
    }
    rowOffsets[walk] = vectors.keep(TypeKind.LONG);
  }

  /** Emits what changes at this level of the loop nest, and at no deeper one. */
  private void level(Motion level, int x) {
    for (int stream = 0; stream < bases.length; stream++) {
      int walk = loop.streams().get(stream);
      if (levelOf(walk) == level) {
        code.lload(rowOffsets[walk]);
        if (level == Motion.POINT) {
          code.lload(x).ladd();
        }
        code.lload(bases[stream]).ladd();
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

  private Motion levelOf(int walk) {
    Motion motion = loop.walks().get(walk);
    return motion == Motion.SCRATCH ? Motion.POINT : motion;
  }

  /** Through the API, HotSpot boxes a vector that lives across a loop. */
  private Motion levelOf(Op op) {
    return op.code() == Loop.Code.LOAD && vectors instanceof Intrinsics
        ? levelOf(loop.streams().get(op.a()))
        : Motion.POINT;
  }

  private void instruction(Op op) {
    switch (op.code()) {
      case LOAD -> vectors.load(addresses[op.a()], op.b());
      case STORE -> vectors.store(result(op.c()), addresses[op.a()], op.b());
      case ADD -> vectors.binary("add", result(op.a()), result(op.b()));
      case SUBTRACT -> vectors.binary("sub", result(op.a()), result(op.b()));
      case MULTIPLY -> vectors.binary("mul", result(op.a()), result(op.b()));
      case MAXIMUM -> vectors.binary("max", result(op.a()), result(op.b()));
      case FMA -> vectors.fma(result(op.a()), result(op.b()), result(op.c()));
      case SELECT -> vectors.select(result(op.c()), result(op.b()), result(op.a()));
      case FLUSH -> {
        vectors.binary("add", result(op.a()), flushBias);
        vectors.binary("sub", vectors.keep(TypeKind.REFERENCE), flushBias);
      }
    }
  }

  private int result(long op) {
    return results[(int) op];
  }

  private void argument(int slot) {
    code.aload(ARGUMENTS).loadConstant(slot).laload();
  }
}
