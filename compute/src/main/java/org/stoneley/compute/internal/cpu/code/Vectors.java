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
import java.util.function.Consumer;

/**
 * Emits calls to the Vector API. No source file names its classes, so the build needs no incubator
 * module.
 */
public final class Vectors {
  /** All of memory. As a constant it has no bounds, owner or lifetime left to check. */
  @SuppressWarnings("restricted")
  static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private static final String API = "jdk.incubator.vector.";
  private static final ClassDesc FLOATS = ClassDesc.of(API + "FloatVector");
  private static final ClassDesc VECTOR = ClassDesc.of(API + "Vector");
  private static final ClassDesc SPECIES = ClassDesc.of(API + "VectorSpecies");
  private static final ClassDesc MASK = ClassDesc.of(API + "VectorMask");
  private static final ClassDesc SEGMENT = ClassDesc.of("java.lang.foreign.MemorySegment");
  private static final ClassDesc ORDER = ClassDesc.of("java.nio.ByteOrder");
  private static final ClassDesc SELF = ClassDesc.of(Vectors.class.getName());

  private final CodeBuilder code;
  private final int lanes;

  Vectors(CodeBuilder code, int lanes) {
    this.code = code;
    this.lanes = lanes;
  }

  /** The floats in the widest vector of this machine. */
  public static int preferredLanes() {
    try {
      Object species = Class.forName(API + "FloatVector").getField("SPECIES_PREFERRED").get(null);
      return (int) Class.forName(API + "VectorSpecies").getMethod("length").invoke(species);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The Vector API is not as expected", e);
    }
  }

  /** Defines a class that implements an interface of one method, and returns an instance. */
  static <T> T implement(Class<T> type, Consumer<CodeBuilder> body) {
    Method method = type.getMethods()[0];
    MethodTypeDesc signature =
        MethodType.methodType(method.getReturnType(), method.getParameterTypes())
            .describeConstable()
            .orElseThrow();
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(type.getName() + "Generated"),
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
    try {
      Class<?> generated = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
      return type.cast(generated.getConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot load generated code", e);
    }
  }

  /** Bounds the address on the stack, so that the compiler proves the API's range checks away. */
  void bound() {
    code.loadConstant((1L << 62) - 1).land();
  }

  /** Pushes the vector at a local's address plus a displacement that is not negative. */
  void load(int address, long displacement) {
    species();
    place(address, displacement);
    code.invokestatic(
        FLOATS, "fromMemorySegment", MethodTypeDesc.of(FLOATS, SPECIES, SEGMENT, CD_long, ORDER));
  }

  /** Pops a vector into memory. */
  void store(int address) {
    place(address, 0);
    code.invokevirtual(
        FLOATS, "intoMemorySegment", MethodTypeDesc.of(CD_void, SEGMENT, CD_long, ORDER));
  }

  /** Pops a vector into the start of the array in a local. */
  void storeInArray(int array) {
    code.aload(array).iconst_0();
    code.invokevirtual(
        FLOATS, "intoArray", MethodTypeDesc.of(CD_void, CD_float.arrayType(), CD_int));
  }

  /** Pushes a vector full of the float that {@code scalar} pushes. */
  void broadcast(Runnable scalar) {
    species();
    scalar.run();
    code.invokestatic(FLOATS, "broadcast", MethodTypeDesc.of(FLOATS, SPECIES, CD_float));
  }

  void binary(String method) {
    code.invokevirtual(FLOATS, method, MethodTypeDesc.of(FLOATS, VECTOR));
  }

  void fma() {
    code.invokevirtual(FLOATS, "fma", MethodTypeDesc.of(FLOATS, VECTOR, VECTOR));
  }

  /** Pops a, b and a selector, and pushes b where the selector is zero and a elsewhere. */
  void select() {
    code.fconst_0().invokevirtual(FLOATS, "eq", MethodTypeDesc.of(MASK, CD_float));
    code.invokevirtual(FLOATS, "blend", MethodTypeDesc.of(FLOATS, VECTOR, MASK));
  }

  /** Pops a value into a new local, and returns its slot. */
  int keep(TypeKind kind) {
    int slot = code.allocateLocal(kind);
    code.storeLocal(kind, slot);
    return slot;
  }

  private void species() {
    code.getstatic(FLOATS, "SPECIES_" + lanes * Float.SIZE, SPECIES);
  }

  private void place(int address, long displacement) {
    code.getstatic(SELF, "MEMORY", SEGMENT).lload(address);
    if (displacement != 0) {
      code.loadConstant(displacement).ladd();
    }
    code.getstatic(ORDER, ByteOrder.nativeOrder().toString(), ORDER);
  }
}
