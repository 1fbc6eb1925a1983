package org.stoneley.compute.internal.cpu.code;

import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.stoneley.compute.internal.Arithmetic;

/**
 * Builds the body of a {@link Codelet}. Values and addresses are the slots of locals. With one lane
 * the code is scalar, needs no Vector API, and gives the same bits.
 */
public final class LaneCode implements Arithmetic {
  // The slots of the arguments.
  public static final int FROM = 1;
  public static final int TO = 3;
  public static final int STRIDE = 5;
  public static final int TABLE = 7;
  public static final int WEIGHTS = 9;
  public static final int COUNT = 11;
  public static final int REPEATS = 13;

  private static final ClassDesc SELF = ClassDesc.of(LaneCode.class.getName());
  private static final Map<String, Codelet> MADE = new ConcurrentHashMap<>();

  private final Vectors vectors;
  private final CodeBuilder code;
  private final int lanes;

  private LaneCode(Vectors vectors) {
    this.vectors = vectors;
    code = vectors.code;
    lanes = vectors.lanes;
  }

  /** The floats in this machine's vectors, or 1 if Java was started without the Vector API. */
  public static int widest() {
    boolean vectors = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    return vectors ? Math.min(Vectors.preferredLanes(), 16) : 1;
  }

  /** Generates a routine once for each name and width, so that HotSpot compiles it once too. */
  public static Codelet define(String name, int lanes, Consumer<LaneCode> body) {
    return MADE.computeIfAbsent(name + "x" + lanes, _ -> generate(lanes, body));
  }

  private static Codelet generate(int lanes, Consumer<LaneCode> body) {
    boolean direct = lanes > 1 && Vectors.hasIntrinsics();
    return Vectors.implement(
        Codelet.class,
        direct ? Intrinsics.data(lanes) : List.of(),
        code -> {
          body.accept(
              new LaneCode(direct ? new Intrinsics(code, lanes) : new Vectors(code, lanes)));
          code.return_();
        });
  }

  public int lanes() {
    return lanes;
  }

  /** The bytes in a value. */
  public int width() {
    return lanes * Float.BYTES;
  }

  /** Repeats the body as often as a local says. It is not unrolled. */
  public void loop(int count, Runnable body) {
    int left = copy(count);
    Label end = code.newLabel();
    Label top = code.newBoundLabel();
    code.lload(left).lconst_0().lcmp().ifeq(end);
    body.run();
    advance(left, -1);
    code.goto_(top).labelBinding(end);
  }

  /** A new address with the value of another. */
  public int copy(int address) {
    code.lload(address);
    return vectors.keep(TypeKind.LONG);
  }

  /** A new address, at the sum of two. */
  public int plus(int address, int offset) {
    code.lload(address).lload(offset).ladd();
    return vectors.keep(TypeKind.LONG);
  }

  /** A new address: a base plus the int at this index of a table. */
  public int lookUp(int base, int table, int index) {
    vectors.address(table, (long) index * Integer.BYTES);
    code.invokestatic(SELF, "intAt", MethodTypeDesc.of(CD_int, CD_long)).i2l().lload(base).ladd();
    return vectors.keep(TypeKind.LONG);
  }

  /** The int at this index of a table, as an offset. */
  public int offset(int table, int index) {
    code.lconst_0();
    return lookUp(vectors.keep(TypeKind.LONG), table, index);
  }

  public void advance(int address, long bytes) {
    code.lload(address).loadConstant(bytes).ladd().lstore(address);
  }

  public void advanceBy(int address, int offset) {
    code.lload(address).lload(offset).ladd().lstore(address);
  }

  public int load(int address, long displacement) {
    if (lanes == 1) {
      return weight(address, Math.toIntExact(displacement / Float.BYTES));
    }
    vectors.load(bounded(address), displacement);
    return value();
  }

  public void store(int value, int address, long displacement) {
    if (lanes == 1) {
      push(value);
      vectors.address(address, displacement);
      code.invokestatic(SELF, "put", MethodTypeDesc.of(CD_void, CD_float, CD_long));
    } else {
      vectors.store(value, bounded(address), displacement);
    }
  }

  /** The float at this index of a table, in every lane. */
  public int weight(int table, int index) {
    return broadcast(() -> {
      vectors.address(table, (long) index * Float.BYTES);
      code.invokestatic(SELF, "floatAt", MethodTypeDesc.of(CD_float, CD_long));
    });
  }

  @Override
  public int constant(double value) {
    return broadcast(() -> code.loadConstant((float) value));
  }

  @Override
  public int add(int a, int b) {
    return binary("add", CodeBuilder::fadd, a, b);
  }

  @Override
  public int sub(int a, int b) {
    return binary("sub", CodeBuilder::fsub, a, b);
  }

  @Override
  public int mul(int a, int b) {
    return binary("mul", CodeBuilder::fmul, a, b);
  }

  @Override
  public int fma(int a, int b, int c) {
    if (lanes == 1) {
      push(a, b, c);
      code.invokestatic(
          ClassDesc.of("java.lang.Math"),
          "fma",
          MethodTypeDesc.of(CD_float, CD_float, CD_float, CD_float));
    } else {
      vectors.fma(a, b, c);
    }
    return value();
  }

  /** A pattern for {@link #shuffle}: for each lane, its source among the lanes of two values. */
  public int pattern(IntUnaryOperator source) {
    if (lanes == 1) {
      return source.applyAsInt(0);
    }
    MemorySegment indices = Arena.global().allocate(ValueLayout.JAVA_FLOAT, lanes);
    for (int lane = 0; lane < lanes; lane++) {
      indices.setAtIndex(ValueLayout.JAVA_FLOAT, lane, (float) source.applyAsInt(lane));
    }
    code.loadConstant(indices.address());
    return load(vectors.keep(TypeKind.LONG), 0);
  }

  public int shuffle(int pattern, int a, int b) {
    if (lanes == 1) {
      return pattern == 0 ? a : b;
    }
    vectors.shuffle(pattern, a, b);
    return value();
  }

  // Generated code calls these three. The mask lets the compiler prove the range check away.
  static int intAt(long address) {
    return Vectors.MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, address & Vectors.ADDRESS_BITS);
  }

  static float floatAt(long address) {
    return Vectors.MEMORY.get(ValueLayout.JAVA_FLOAT_UNALIGNED, address & Vectors.ADDRESS_BITS);
  }

  static void put(float value, long address) {
    Vectors.MEMORY.set(ValueLayout.JAVA_FLOAT_UNALIGNED, address & Vectors.ADDRESS_BITS, value);
  }

  private int binary(String method, Consumer<CodeBuilder> scalar, int a, int b) {
    if (lanes == 1) {
      push(a, b);
      scalar.accept(code);
    } else {
      vectors.binary(method, a, b);
    }
    return value();
  }

  private int broadcast(Runnable scalar) {
    if (lanes == 1) {
      scalar.run();
    } else {
      vectors.broadcast(scalar);
    }
    return value();
  }

  private int bounded(int address) {
    code.lload(address);
    vectors.bound();
    return vectors.keep(TypeKind.LONG);
  }

  private void push(int... values) {
    for (int value : values) {
      code.loadLocal(kind(), value);
    }
  }

  private int value() {
    return vectors.keep(kind());
  }

  private TypeKind kind() {
    return lanes == 1 ? TypeKind.FLOAT : TypeKind.REFERENCE;
  }
}
