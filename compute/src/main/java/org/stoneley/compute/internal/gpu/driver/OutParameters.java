package org.stoneley.compute.internal.gpu.driver;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** Reads what a C function returns through a pointer. Each call is given the pointer's address. */
public final class OutParameters {
  private OutParameters() {}

  public static int int32(LongConsumer call) {
    return filled(Integer.BYTES, call, memory -> memory.get(JAVA_INT, 0));
  }

  /** A size, a handle or a pointer. */
  public static long int64(LongConsumer call) {
    return filled(Long.BYTES, call, memory -> memory.get(JAVA_LONG, 0));
  }

  public static int[] ints(int count, LongConsumer call) {
    return filled((long) count * Integer.BYTES, call, memory -> memory.toArray(JAVA_INT));
  }

  public static long[] longs(int count, LongConsumer call) {
    return filled((long) count * Long.BYTES, call, memory -> memory.toArray(JAVA_LONG));
  }

  public static byte[] bytes(long count, LongConsumer call) {
    return filled(count, call, memory -> memory.toArray(JAVA_BYTE));
  }

  public static String text(long bytes, LongConsumer call) {
    return filled(bytes + 1, call, memory -> memory.getString(0).strip());
  }

  private static <T> T filled(long bytes, LongConsumer call, Function<MemorySegment, T> read) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate(bytes, Long.BYTES);
      call.accept(memory.address());
      return read.apply(memory);
    }
  }
}
