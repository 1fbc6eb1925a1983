package org.stoneley.compute.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Zeroed memory for fields: staggered in the cache, and on huge pages where Linux offers them. */
@SuppressWarnings("restricted")
final class Pages implements AutoCloseable {
  private static final long PAGE = 4096;
  private static final long HUGE_PAGE = 2 << 20;

  /** The distance at which addresses meet again in a typical second-level cache. */
  private static final long CACHE_WAY = 128 << 10;

  /** Near the golden section of both a page and a cache way, so that fields spread evenly. */
  private static final long STAGGER = (19 * 64 + 39) * FieldLayout.LINE;

  /** Less than this is not worth a huge page. */
  private static final long SMALL = 256 << 10;

  /** Fields of a few huge pages or less share blocks of this size. */
  private static final long SLAB = 16 * HUGE_PAGE;

  private static final int MADV_HUGEPAGE = 14;
  private static final boolean LINUX = System.getProperty("os.name").equals("Linux");

  private final Arena arena = Arena.ofShared();
  private MemorySegment slab = MemorySegment.NULL;
  private int count;

  /** What {@link #allocate} takes for a request. */
  static long footprint(long bytes) {
    return bytes + period(bytes);
  }

  MemorySegment allocate(long bytes) {
    long size = footprint(bytes);
    MemorySegment block = LINUX && bytes >= SMALL ? huge(size) : arena.allocate(size);
    return block.asSlice(Math.floorMod(count++ * STAGGER - block.address(), period(bytes)), bytes);
  }

  boolean isOpen() {
    return arena.scope().isAlive();
  }

  @Override
  public void close() {
    arena.close();
  }

  private static long period(long bytes) {
    return bytes >= HUGE_PAGE ? CACHE_WAY : PAGE;
  }

  private MemorySegment huge(long size) {
    if (size >= SLAB / 4) {
      return advised(size).fill((byte) 0);
    }
    if (slab.byteSize() < size) {
      MemorySegment block = advised(SLAB + HUGE_PAGE);
      slab = block.asSlice(Math.floorMod(-block.address(), HUGE_PAGE));
    }
    MemorySegment part = slab.asSlice(0, size);
    slab = slab.asSlice(size);
    return part.fill((byte) 0);
  }

  /** An arena would touch the pages before they could be advised. */
  private MemorySegment advised(long size) {
    long address = (long) Libc.call(Libc.MALLOC, size);
    if (address == 0) {
      throw new OutOfMemoryError("Cannot allocate " + size + " bytes for a field");
    }
    long firstPage = Math.ceilDiv(address, HUGE_PAGE) * HUGE_PAGE;
    // A refusal only leaves small pages.
    var _ =
        Libc.call(
            Libc.MADVISE, firstPage, (address + size - firstPage) & -HUGE_PAGE, MADV_HUGEPAGE);
    return MemorySegment.ofAddress(address)
        .reinterpret(size, arena, _ -> Libc.call(Libc.FREE, address));
  }

  /** Linked at first use, which small runs never reach. */
  private static final class Libc {
    static final MethodHandle MALLOC = link("malloc", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG));
    static final MethodHandle FREE = link("free", FunctionDescriptor.ofVoid(JAVA_LONG));
    static final MethodHandle MADVISE =
        link("madvise", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT));

    private static MethodHandle link(String name, FunctionDescriptor type) {
      Linker linker = Linker.nativeLinker();
      return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type);
    }

    static Object call(MethodHandle function, Object... arguments) {
      try {
        return function.invokeWithArguments(arguments);
      } catch (Throwable e) {
        throw new IllegalStateException("A call to the C library failed", e);
      }
    }
  }
}
