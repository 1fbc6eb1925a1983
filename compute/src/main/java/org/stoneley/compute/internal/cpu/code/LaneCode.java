package org.stoneley.compute.internal.cpu.code;

import static java.lang.constant.ConstantDescs.CD_char;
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
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Arithmetic;

/**
 * Builds the body of a {@link Codelet}. Values and addresses are handles of locals. With one lane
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
  private final Locals locals = new Locals(REPEATS + 2);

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
          LaneCode built =
              new LaneCode(direct ? new Intrinsics(code, lanes) : new Vectors(code, lanes));
          body.accept(built);
          built.locals.emit(code);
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
    int done = number(0);
    Label top = code.newLabel();
    Label end = code.newLabel();
    locals.repeated(() -> {
      // HotSpot compiles the body twice if it sees the trip count, or if the test is at the end.
      locals.perform(
          () ->
              code.labelBinding(top)
                  .lload(slot(done))
                  .lload(slot(count))
                  .lxor()
                  .lconst_0()
                  .lcmp()
                  .ifeq(end),
          done,
          count);
      body.run();
      advance(done, 1);
      locals.perform(() -> code.goto_(top).labelBinding(end));
    });
  }

  /** A new count or offset. */
  public int number(long value) {
    return locals.define(TypeKind.LONG, () -> code.loadConstant(value));
  }

  /** A new address with the value of another. */
  public int copy(int address) {
    return locals.define(TypeKind.LONG, () -> code.lload(slot(address)), address);
  }

  /** A new address, at the sum of two. */
  public int plus(int address, int offset) {
    return locals.define(
        TypeKind.LONG, () -> code.lload(slot(address)).lload(slot(offset)).ladd(), address, offset);
  }

  /** So many addresses a stride apart. */
  public int[] series(int first, int stride, int count) {
    return IntStream.iterate(first, address -> plus(address, stride)).limit(count).toArray();
  }

  /** A new offset, the product of two. */
  public int times(int a, int b) {
    return locals.define(TypeKind.LONG, () -> code.lload(slot(a)).lload(slot(b)).lmul(), a, b);
  }

  /** A new address: a base plus the int at this index of a table. */
  public int lookUp(int base, int table, int index) {
    return plus(base, offset(table, index));
  }

  /** The int at this index of a table, as an offset. */
  public int offset(int table, int index) {
    return locals.define(TypeKind.LONG, () -> read("intAt", CD_int, table, index).i2l(), table);
  }

  public void advance(int address, long bytes) {
    advanceBy(address, number(bytes));
  }

  public void advanceBy(int address, int offset) {
    locals.perform(
        () -> code.lload(slot(address)).lload(slot(offset)).ladd().lstore(slot(address)),
        address,
        offset);
  }

  public int load(int address, long displacement) {
    if (lanes == 1) {
      return weight(address, Math.toIntExact(displacement / Float.BYTES));
    }
    int at = bounded(address);
    return value(() -> vectors.load(slot(at), displacement), at);
  }

  public void store(int value, int address, long displacement) {
    if (lanes > 1) {
      int at = bounded(address);
      locals.perform(() -> vectors.store(slot(value), slot(at), displacement), value, at);
      return;
    }
    locals.perform(
        () -> {
          floats(value);
          vectors.address(slot(address), displacement);
          code.invokestatic(SELF, "put", MethodTypeDesc.of(CD_void, CD_float, CD_long));
        },
        value,
        address);
  }

  /** The float at this index of a table, in every lane. */
  public int weight(int table, int index) {
    return broadcast(() -> read("floatAt", CD_float, table, index), table);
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
    MethodTypeDesc ternary = MethodTypeDesc.of(CD_float, CD_float, CD_float, CD_float);
    return value(
        lanes == 1
            ? () -> floats(a, b, c).invokestatic(ClassDesc.of("java.lang.Math"), "fma", ternary)
            : () -> vectors.fma(slot(a), slot(b), slot(c)),
        a,
        b,
        c);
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
    return load(number(indices.address()), 0);
  }

  public int shuffle(int pattern, int a, int b) {
    if (lanes == 1) {
      return pattern == 0 ? a : b;
    }
    return value(() -> vectors.shuffle(slot(pattern), slot(a), slot(b)), pattern, a, b);
  }

  private CodeBuilder read(String reader, ClassDesc type, int table, int index) {
    code.lload(slot(table)).loadConstant(index);
    return code.invokestatic(SELF, reader, MethodTypeDesc.of(type, CD_long, CD_char));
  }

  // Generated code calls these three. The mask lets the compiler prove the range check away.
  // It comes before the index, so that all the words of a table share it.
  static int intAt(long table, char index) {
    return Vectors.MEMORY.get(
        ValueLayout.JAVA_INT_UNALIGNED, (table & Vectors.ADDRESS_BITS) + 4L * index);
  }

  static float floatAt(long table, char index) {
    return Vectors.MEMORY.get(
        ValueLayout.JAVA_FLOAT_UNALIGNED, (table & Vectors.ADDRESS_BITS) + 4L * index);
  }

  static void put(float value, long address) {
    Vectors.MEMORY.set(ValueLayout.JAVA_FLOAT_UNALIGNED, address & Vectors.ADDRESS_BITS, value);
  }

  private int binary(String method, Consumer<CodeBuilder> scalar, int a, int b) {
    return value(
        lanes == 1
            ? () -> scalar.accept(floats(a, b))
            : () -> vectors.binary(method, slot(a), slot(b)),
        a,
        b);
  }

  private int broadcast(Runnable scalar, int... used) {
    return value(lanes == 1 ? scalar : () -> vectors.broadcast(scalar), used);
  }

  private int bounded(int address) {
    return locals.define(
        TypeKind.LONG,
        () -> {
          code.lload(slot(address));
          vectors.bound();
        },
        address);
  }

  private CodeBuilder floats(int... values) {
    for (int value : values) {
      code.fload(slot(value));
    }
    return code;
  }

  private int value(Runnable push, int... used) {
    return locals.define(lanes == 1 ? TypeKind.FLOAT : TypeKind.REFERENCE, push, used);
  }

  private int slot(int handle) {
    return locals.slot(handle);
  }
}
