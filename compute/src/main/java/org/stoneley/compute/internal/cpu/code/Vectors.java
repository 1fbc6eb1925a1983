package org.stoneley.compute.internal.cpu.code;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;

/**
 * Emits calls to the Vector API. No source file names its classes, so the build needs no incubator
 * module.
 */
public sealed class Vectors permits Intrinsics {
  /** All of memory. As a constant it has no bounds, owner or lifetime left to check. */
  @SuppressWarnings("restricted")
  public static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /** Masking an address with this lets the compiler prove the range checks away. */
  public static final long ADDRESS_BITS = (1L << 62) - 1;

  private static final String API = "jdk.incubator.vector.";
  static final ClassDesc FLOATS = ClassDesc.of(API + "FloatVector");
  private static final ClassDesc VECTOR = ClassDesc.of(API + "Vector");
  private static final ClassDesc SPECIES = ClassDesc.of(API + "VectorSpecies");
  private static final ClassDesc MASK = ClassDesc.of(API + "VectorMask");
  private static final ClassDesc SEGMENT = ClassDesc.of("java.lang.foreign.MemorySegment");
  private static final ClassDesc ORDER = ClassDesc.of("java.nio.ByteOrder");
  private static final ClassDesc SELF = ClassDesc.of(Vectors.class.getName());

  final CodeBuilder code;
  final int lanes;

  Vectors(CodeBuilder code, int lanes) {
    this.code = code;
    this.lanes = lanes;
  }

  /** The floats in the widest vector of this machine. */
  public static int preferredLanes() {
    return (int) ofSpecies("PREFERRED", "length");
  }

  /** Whether loops may be emitted as direct calls to HotSpot's intrinsics. */
  public static boolean hasIntrinsics() {
    return Intrinsics.areAvailable();
  }

  static Object vectorClass(int lanes) {
    return ofSpecies(Integer.toString(lanes * Float.SIZE), "vectorType");
  }

  private static Object ofSpecies(String size, String property) {
    return reflect(() ->
        Class.forName(API + "VectorSpecies")
            .getMethod(property)
            .invoke(Class.forName(API + "FloatVector").getField("SPECIES_" + size).get(null)));
  }

  /** A look into the JDK. */
  interface Reflection<T> {
    T get() throws ReflectiveOperationException;
  }

  static <T> T reflect(Reflection<T> reflection) {
    try {
      return reflection.get();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The Vector API is not as expected", e);
    }
  }

  static MethodTypeDesc describe(Method method) {
    return MethodType.methodType(method.getReturnType(), method.getParameterTypes())
        .describeConstable()
        .orElseThrow();
  }

  /** Defines a class that implements an interface of one method, and returns an instance. */
  static <T> T implement(Class<T> type, List<Object> classData, Consumer<CodeBuilder> body) {
    Method method = type.getMethods()[0];
    MethodTypeDesc signature = describe(method);
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(Vectors.class.getPackageName(), type.getSimpleName() + "Generated"),
                builder ->
                    builder
                        .withInterfaceSymbols(ClassDesc.of(type.getName()))
                        .withMethodBody(
                            INIT_NAME,
                            MTD_void,
                            ClassFile.ACC_PUBLIC,
                            code ->
                                code.aload(0)
                                    .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                    .return_())
                        .withMethodBody(method.getName(), signature, ClassFile.ACC_PUBLIC, body));
    return type.cast(
        reflect(() ->
            MethodHandles.lookup()
                .defineHiddenClassWithClassData(bytes, classData, true)
                .lookupClass()
                .getConstructor()
                .newInstance()));
  }

  /** Bounds the address on the stack, so that the compiler proves the API's range checks away. */
  void bound() {
    code.loadConstant(ADDRESS_BITS).land();
  }

  /** Pushes the vector at a local's address plus a displacement that is not negative. */
  void load(int address, long displacement) {
    species();
    place(address, displacement);
    code.invokestatic(
        FLOATS, "fromMemorySegment", MethodTypeDesc.of(FLOATS, SPECIES, SEGMENT, CD_long, ORDER));
  }

  /** Stores the vector in one local at the address in another, plus a displacement. */
  void store(int value, int address, long displacement) {
    push(value);
    place(address, displacement);
    code.invokevirtual(
        FLOATS, "intoMemorySegment", MethodTypeDesc.of(CD_void, SEGMENT, CD_long, ORDER));
  }

  /** Pops a vector into the array in one local, from the index in another. */
  void storeInArray(int array, int index) {
    code.aload(array).iload(index);
    code.invokevirtual(
        FLOATS, "intoArray", MethodTypeDesc.of(CD_void, CD_float.arrayType(), CD_int));
  }

  /** Pushes a vector full of the float that {@code scalar} pushes. */
  void broadcast(Runnable scalar) {
    species();
    scalar.run();
    code.invokestatic(FLOATS, "broadcast", MethodTypeDesc.of(FLOATS, SPECIES, CD_float));
  }

  /** Pushes the result of add, sub, mul or max on the vectors in two locals. */
  void binary(String method, int a, int b) {
    push(a, b);
    code.invokevirtual(FLOATS, method, MethodTypeDesc.of(FLOATS, VECTOR));
  }

  void fma(int a, int b, int c) {
    push(a, b, c);
    code.invokevirtual(FLOATS, "fma", MethodTypeDesc.of(FLOATS, VECTOR, VECTOR));
  }

  /** Pushes, for each lane, the lane of a or b that the pattern names. */
  void shuffle(int pattern, int a, int b) {
    push(pattern, a, b);
    code.invokevirtual(FLOATS, "selectFrom", MethodTypeDesc.of(FLOATS, VECTOR, VECTOR));
  }

  /** Pushes b where the selector is zero, and a elsewhere. */
  void select(int a, int b, int selector) {
    push(a, b, selector);
    code.fconst_0().invokevirtual(FLOATS, "eq", MethodTypeDesc.of(MASK, CD_float));
    code.invokevirtual(FLOATS, "blend", MethodTypeDesc.of(FLOATS, VECTOR, MASK));
  }

  /** Pops a value into a new local, and returns its slot. */
  int keep(TypeKind kind) {
    int slot = code.allocateLocal(kind);
    code.storeLocal(kind, slot);
    return slot;
  }

  /** Pushes a local's address plus a displacement. */
  void address(int address, long displacement) {
    code.lload(address);
    if (displacement != 0) {
      code.loadConstant(displacement).ladd();
    }
  }

  private void push(int... locals) {
    for (int local : locals) {
      code.aload(local).checkcast(FLOATS);
    }
  }

  private void species() {
    code.getstatic(FLOATS, "SPECIES_" + lanes * Float.SIZE, SPECIES);
  }

  private void place(int address, long displacement) {
    code.getstatic(SELF, "MEMORY", SEGMENT);
    address(address, displacement);
    code.getstatic(ORDER, ByteOrder.nativeOrder().toString(), ORDER);
  }
}
