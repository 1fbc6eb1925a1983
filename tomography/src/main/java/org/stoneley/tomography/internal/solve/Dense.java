package org.stoneley.tomography.internal.solve;

import dev.ludovic.netlib.blas.BLAS;
import dev.ludovic.netlib.lapack.LAPACK;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.util.function.IntConsumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.netlib.util.intW;

/**
 * BLAS and LAPACK on square tiles, stored by column: the system's if it has them, or else Java's.
 */
public final class Dense {
  /** The library logs which of them it chose. A logger lives only while it is held. */
  private static final Logger LOG = Logger.getLogger("dev.ludovic.netlib");

  static {
    LOG.setLevel(Level.SEVERE);
    useOneThread();
  }

  private static final BLAS ROUTINES = BLAS.getInstance();

  private Dense() {}

  public static boolean isNative() {
    return ROUTINES.getClass().getSimpleName().startsWith("JNI");
  }

  /**
   * Replaces the lower triangle of a matrix with its Cholesky factor.
   *
   * @throws ArithmeticException if it is not positive definite
   */
  public static double[] factor(double[] a, int n) {
    intW info = new intW(0);
    LAPACK.getInstance().dpotrf("L", n, a, n, info);
    if (info.val != 0) {
      throw new ArithmeticException("The matrix is not positive definite");
    }
    return a;
  }

  /** c -= op(a) op(b), where an op is "N" or "T". */
  static double[] subtract(double[] c, String opA, double[] a, String opB, double[] b, int n) {
    ROUTINES.dgemm(opA, opB, n, n, n, -1, a, n, b, n, 1, c, n);
    return c;
  }

  /** c -= a aᵀ, in the lower triangle. */
  static double[] subtractSquare(double[] c, double[] a, int n) {
    ROUTINES.dsyrk("L", "N", n, n, -1, a, n, 1, c, n);
    return c;
  }

  /** Divides c by op(lower), from the side "L" or "R". */
  static double[] divide(double[] c, String side, String op, double[] lower, int n) {
    ROUTINES.dtrsm(side, "L", op, "N", n, n, 1, lower, n, c, n);
    return c;
  }

  /** Tasks bring the parallelism. OpenBLAS's own threads would fight them, and change the bits. */
  @SuppressWarnings("restricted")
  private static void useOneThread() {
    try {
      SymbolLookup.libraryLookup("libblas.so.3", Arena.global())
          .find("openblas_set_num_threads")
          .ifPresent(address -> {
            MethodHandle set =
                Linker.nativeLinker()
                    .downcallHandle(address, FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT));
            MethodHandleProxies.asInterfaceInstance(IntConsumer.class, set).accept(1);
          });
    } catch (IllegalArgumentException absent) {
      LOG.log(Level.FINE, "The system has no BLAS", absent);
    }
  }
}
