package org.stoneley.parallel.internal.storage;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;

/**
 * Zeroed memory that takes pages only as it is touched, which an arena's would not. So padding that
 * is never used costs nothing, and Linux can be asked for huge pages first.
 */
@SuppressWarnings("restricted")
final class NativeMemory {
  private static final long LINE = 64;
  private static final long HUGE_PAGE = 2 << 20;
  private static final int MADV_HUGEPAGE = 14;

  private NativeMemory() {}

  static MemorySegment allocate(long bytes, Arena arena) {
    if (bytes < 2 * HUGE_PAGE) {
      return arena.allocate(bytes, LINE);
    }
    long size = Math.addExact(bytes, LINE);
    long address =
        (long) call("calloc", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG), size, 1L);
    if (address == 0) {
      throw new OutOfMemoryError("Cannot allocate " + bytes + " bytes for an array");
    }
    if (System.getProperty("os.name").equals("Linux")) {
      long first = Math.ceilDiv(address, HUGE_PAGE) * HUGE_PAGE;
      // A refusal only leaves small pages.
      var _ =
          call(
              "madvise",
              FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT),
              first,
              (address + size - first) & -HUGE_PAGE,
              MADV_HUGEPAGE);
    }
    return MemorySegment.ofAddress(address)
        .reinterpret(size, arena, _ -> call("free", FunctionDescriptor.ofVoid(JAVA_LONG), address))
        .asSlice(-address & (LINE - 1), bytes);
  }

  private static Object call(String name, FunctionDescriptor type, Object... arguments) {
    Linker linker = Linker.nativeLinker();
    try {
      return linker
          .downcallHandle(linker.defaultLookup().findOrThrow(name), type)
          .invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException("The C library's " + name + " failed", e);
    }
  }
}
