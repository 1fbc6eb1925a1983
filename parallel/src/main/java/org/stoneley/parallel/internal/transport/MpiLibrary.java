package org.stoneley.parallel.internal.transport;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The few calls that Stoneley makes to the system's MPI.
 *
 * <p>Open MPI's handles are addresses of symbols, and those of MPICH and its kin are ints. No call
 * here has a handle or an int past its sixth argument, so each travels in a 64-bit register and one
 * signature serves both.
 */
@SuppressWarnings("restricted")
final class MpiLibrary {
  private static final long MPICH_COMM_WORLD = 0x44000000;
  private static final long MPICH_BYTE = 0x4c00010d;
  private static final int THREAD_SERIALIZED = 2;

  /** These libraries would take over SIGSEGV, which the JVM uses in its normal running. */
  private static final Map<String, String> KEEP_SIGNALS =
      Map.of("UCX_ERROR_SIGNALS", "", "HFI_NO_BACKTRACE", "1", "IPATH_NO_BACKTRACE", "1");

  private final SymbolLookup symbols;
  private final long world;
  private final long bytes;
  private final MethodHandle send;
  private final MethodHandle receive;
  private final MethodHandle test;
  private final MethodHandle count;
  private final MemorySegment result = Arena.global().allocate(JAVA_INT);
  private final MemorySegment status = Arena.global().allocate(JAVA_LONG, 8);

  /** Loads the first library that is there, and starts MPI. */
  MpiLibrary(List<String> names) {
    MethodHandle setenv = link(Linker.nativeLinker().defaultLookup(), "setenv", 3);
    KEEP_SIGNALS.forEach((name, value) -> invoke(setenv, text(name), text(value), 0L));
    // Sites set this for all jobs, and Cray MPICH then aborts unless its GPU library is linked.
    // Every buffer here is on the host.
    invoke(setenv, text("MPICH_GPU_SUPPORT_ENABLED"), text("0"), 1L);
    symbols = load(names);
    world =
        symbols.find("ompi_mpi_comm_world").map(MemorySegment::address).orElse(MPICH_COMM_WORLD);
    bytes = symbols.find("ompi_mpi_byte").map(MemorySegment::address).orElse(MPICH_BYTE);
    send = link(symbols, "MPI_Isend", 7);
    receive = link(symbols, "MPI_Irecv", 7);
    test = link(symbols, "MPI_Test", 3);
    count = link(symbols, "MPI_Get_count", 3);
    call("MPI_Init_thread", 0L, 0L, (long) THREAD_SERIALIZED, result.address());
  }

  int rank() {
    return call("MPI_Comm_rank", world, result.address());
  }

  int size() {
    return call("MPI_Comm_size", world, result.address());
  }

  /** Starts a send or a receive, and leaves its handle at the address {@code request}. */
  void start(boolean sending, MemorySegment data, long peer, long tag, long request) {
    try {
      MethodHandle function = sending ? send : receive;
      check(
          (int)
              function.invokeExact(
                  data.address(), data.byteSize(), bytes, peer, tag, world, request));
    } catch (Throwable e) {
      throw failed(e);
    }
  }

  boolean test(long request) {
    try {
      check((int) test.invokeExact(request, result.address(), status.address()));
    } catch (Throwable e) {
      throw failed(e);
    }
    return result.get(JAVA_INT, 0) != 0;
  }

  /** The bytes of the receive that the last {@link #test} found complete. */
  int received() {
    try {
      check((int) count.invokeExact(status.address(), bytes, result.address()));
    } catch (Throwable e) {
      throw failed(e);
    }
    return result.get(JAVA_INT, 0);
  }

  void abort(int exitStatus) {
    call("MPI_Abort", world, (long) exitStatus);
  }

  void finish() {
    call("MPI_Finalize");
  }

  /** Makes a rare call, and returns what it left in {@code result}. */
  private int call(String name, Object... arguments) {
    invoke(link(symbols, name, arguments.length), arguments);
    return result.get(JAVA_INT, 0);
  }

  private static void invoke(MethodHandle function, Object... arguments) {
    try {
      check((int) function.invokeWithArguments(arguments));
    } catch (Throwable e) {
      throw failed(e);
    }
  }

  private static void check(int code) {
    if (code != 0) {
      throw new IllegalStateException("error " + code);
    }
  }

  private static MpiException failed(Throwable cause) {
    return new MpiException("A call to MPI failed: " + cause.getMessage());
  }

  private static long text(String value) {
    return Arena.global().allocateFrom(value).address();
  }

  private static MethodHandle link(SymbolLookup symbols, String name, int arguments) {
    MemoryLayout[] types = Collections.nCopies(arguments, JAVA_LONG).toArray(MemoryLayout[]::new);
    MemorySegment address =
        symbols
            .find(name)
            .orElseThrow(() -> new MpiException("The library loaded as MPI has no " + name + "."));
    return Linker.nativeLinker().downcallHandle(address, FunctionDescriptor.of(JAVA_INT, types));
  }

  private static SymbolLookup load(List<String> names) {
    for (String name : names) {
      try {
        return SymbolLookup.libraryLookup(name, Arena.global());
      } catch (IllegalArgumentException absent) {
        // The next name may be the one that this system uses.
      }
    }
    throw new MpiException(
        "An MPI launcher started this process, but none of %s can be loaded. Add its library's folder to LD_LIBRARY_PATH, or set STONELEY_MPI_LIBRARY to the file."
            .formatted(names));
  }
}
