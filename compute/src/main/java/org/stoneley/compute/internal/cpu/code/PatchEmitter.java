package org.stoneley.compute.internal.cpu.code;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;

/**
 * Generates the bytecode of a {@link PatchCode}, which interpolates a receiver, with one x tap in
 * each SIMD lane.
 */
public final class PatchEmitter {
  private static final int ADDRESS = 1;
  private static final int ROW_STRIDE = 3;
  private static final int PLANE_STRIDE = 5;
  private static final int Y_WEIGHTS = 7;
  private static final int Z_WEIGHTS = 8;
  private static final int COLUMNS = 9;
  private static final int INTO = 10;
  private static final Map<Integer, PatchCode> CACHE = new ConcurrentHashMap<>();

  private PatchEmitter() {}

  public static PatchCode codeOf(int lanes) {
    return CACHE.computeIfAbsent(
        lanes,
        _ ->
            Vectors.implement(
                PatchCode.class, List.of(), code -> emit(code, new Vectors(code, lanes))));
  }

  private static void emit(CodeBuilder code, Vectors vectors) {
    weightedSum(
        code,
        vectors,
        ADDRESS,
        PLANE_STRIDE,
        Z_WEIGHTS,
        plane ->
            weightedSum(code, vectors, plane, ROW_STRIDE, Y_WEIGHTS, row -> vectors.load(row, 0)));
    vectors.storeInArray(COLUMNS, INTO);
    code.return_();
  }

  /** Pushes the weighted sum of the vectors that {@code term} pushes for a series of addresses. */
  private static void weightedSum(
      CodeBuilder code, Vectors vectors, int start, int stride, int weights, IntConsumer term) {
    vectors.broadcast(code::fconst_0);
    int sum = vectors.keep(TypeKind.REFERENCE);
    code.iconst_0();
    int tap = vectors.keep(TypeKind.INT);
    Label next = code.newBoundLabel();
    code.lload(start).iload(tap).i2l().lload(stride).lmul().ladd();
    vectors.bound();
    term.accept(vectors.keep(TypeKind.LONG));
    int value = vectors.keep(TypeKind.REFERENCE);
    vectors.broadcast(() -> code.aload(weights).iload(tap).faload());
    vectors.fma(value, vectors.keep(TypeKind.REFERENCE), sum);
    code.astore(sum).iinc(tap, 1).iload(tap).aload(weights).arraylength().ixor().ifne(next);
    code.aload(sum);
  }
}
