package org.stoneley.compute.internal.cpu.code;

import static java.lang.constant.ConstantDescs.BSM_CLASS_DATA_AT;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Emits calls to the intrinsics that lie under the Vector API. The machine code is the same, but
 * HotSpot need not inline dozens of methods for each operation to find it. So it compiles a loop
 * many times sooner, and does not box a long one.
 *
 * <p>Each intrinsic takes a fallback, to run until the caller is optimised. Ours call the API.
 */
final class Intrinsics extends Vectors {
  private static final String PACKAGE = "jdk.internal.vm.vector";
  private static final String SUPPORT = PACKAGE + ".VectorSupport";

  /** The order of the class data, which is how generated code gets these as constants. */
  private enum Datum {
    VECTOR_CLASS,
    LOAD,
    STORE,
    BROADCAST,
    ADD,
    SUB,
    MUL,
    MAX,
    FMA,
    SHUFFLE
  }

  private static final Map<Integer, List<Object>> DATA = new ConcurrentHashMap<>();
  private static final Map<String, MethodTypeDesc> SIGNATURES = new ConcurrentHashMap<>();

  Intrinsics(CodeBuilder code, int lanes) {
    super(code, lanes);
  }

  /** They change from one JDK to the next, and only a flag makes them visible. */
  static boolean areAvailable() {
    return Runtime.version().feature() == 25
        && Object.class.getModule().isExported(PACKAGE, Intrinsics.class.getModule());
  }

  /** The class data that the emitted code needs. */
  static List<Object> data(int lanes) {
    return DATA.computeIfAbsent(
        lanes,
        _ ->
            List.of(
                vectorClass(lanes),
                fallback("LoadOperation", lanes, api -> api.load(2, 0)),
                fallback("StoreVectorOperation", lanes, api -> api.store(4, 2, 0)),
                fallback(
                    "FromBitsCoercedOperation",
                    lanes,
                    api ->
                        api.broadcast(() ->
                            api.code
                                .lload(1)
                                .l2i()
                                .invokestatic(
                                    CD_Float,
                                    "intBitsToFloat",
                                    MethodTypeDesc.of(CD_float, CD_int)))),
                fallback("BinaryOperation", lanes, api -> api.binary("add", 1, 2)),
                fallback("BinaryOperation", lanes, api -> api.binary("sub", 1, 2)),
                fallback("BinaryOperation", lanes, api -> api.binary("mul", 1, 2)),
                fallback("BinaryOperation", lanes, api -> api.binary("max", 1, 2)),
                fallback("TernaryOperation", lanes, api -> api.fma(1, 2, 3)),
                fallback("SelectFromTwoVector", lanes, api -> api.shuffle(1, 2, 3))));
  }

  @Override
  void bound() {}

  @Override
  void load(int address, long displacement) {
    vectorType();
    code.aconst_null();
    address(address, displacement);
    code.iconst_1().aconst_null();
    address(address, displacement);
    code.aconst_null();
    call("load", Datum.LOAD);
  }

  @Override
  void store(int value, int address, long displacement) {
    vectorType();
    code.aconst_null();
    address(address, displacement);
    code.iconst_1().aload(value).aconst_null();
    address(address, displacement);
    call("store", Datum.STORE);
  }

  @Override
  void broadcast(Runnable scalar) {
    vectorType();
    scalar.run();
    code.invokestatic(CD_Float, "floatToRawIntBits", MethodTypeDesc.of(CD_int, CD_float)).i2l();
    code.loadConstant(constant("MODE_BROADCAST")).aconst_null();
    call("fromBitsCoerced", Datum.BROADCAST);
  }

  @Override
  void binary(String method, int a, int b) {
    lanewise("binaryOp", Datum.valueOf(method.toUpperCase(Locale.ROOT)), a, b);
  }

  @Override
  void fma(int a, int b, int c) {
    lanewise("ternaryOp", Datum.FMA, a, b, c);
  }

  @Override
  void shuffle(int pattern, int a, int b) {
    vectorType();
    code.aload(pattern).aload(a).aload(b);
    call("selectFromTwoVectorOp", Datum.SHUFFLE);
  }

  private void lanewise(String intrinsic, Datum operation, int... operands) {
    code.loadConstant(constant("VECTOR_OP_" + operation));
    push(Datum.VECTOR_CLASS, CD_Class);
    code.aconst_null().loadConstant(CD_float).loadConstant(lanes);
    Arrays.stream(operands).forEach(code::aload);
    code.aconst_null();
    call(intrinsic, operation);
  }

  private void vectorType() {
    push(Datum.VECTOR_CLASS, CD_Class);
    code.loadConstant(CD_float).loadConstant(lanes);
  }

  private void call(String intrinsic, Datum fallback) {
    push(fallback, CD_Object);
    MethodTypeDesc signature = SIGNATURES.computeIfAbsent(intrinsic, Intrinsics::signatureOf);
    code.invokestatic(ClassDesc.of(SUPPORT), intrinsic, signature);
    if (TypeKind.from(signature.returnType()) != TypeKind.VOID) {
      code.checkcast(FLOATS);
    }
  }

  @SuppressWarnings("EnumOrdinal")
  private void push(Datum datum, ClassDesc type) {
    code.ldc(DynamicConstantDesc.ofNamed(BSM_CLASS_DATA_AT, DEFAULT_NAME, type, datum.ordinal()));
  }

  private static Object fallback(String type, int lanes, Consumer<Vectors> body) {
    Class<?> operation = reflect(() -> Class.forName(SUPPORT + "$" + type));
    TypeKind result = TypeKind.from(operation.getMethods()[0].getReturnType());
    return implement(
        operation,
        List.of(),
        code -> {
          body.accept(new Vectors(code, lanes));
          code.return_(result);
        });
  }

  private static MethodTypeDesc signatureOf(String intrinsic) {
    Method[] methods = reflect(() -> Class.forName(SUPPORT).getMethods());
    return describe(
        Arrays.stream(methods)
            .filter(method -> method.getName().equals(intrinsic))
            .findFirst()
            .orElseThrow());
  }

  private static int constant(String name) {
    return reflect(() -> Class.forName(SUPPORT).getField(name).getInt(null));
  }
}
