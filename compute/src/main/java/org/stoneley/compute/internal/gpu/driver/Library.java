package org.stoneley.compute.internal.gpu.driver;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.stoneley.compute.internal.DeviceException;

/** A C library whose functions take and return only integers and pointers, all passed as longs. */
@SuppressWarnings("restricted")
public final class Library {
  /** A function. Tests hold each against the vendor's header. */
  public interface Symbol {
    String name();

    /** The result and then each parameter: b, i and l for 8, 32 and 64 bits, p for a pointer. */
    String signature();
  }

  /** A named number from a header. */
  public interface Named {
    String name();

    int value();
  }

  private final SymbolLookup lookup;
  private final Map<Symbol, MethodHandle> handles = new ConcurrentHashMap<>();

  private Library(SymbolLookup lookup) {
    this.lookup = lookup;
  }

  /** The first that loads, of some file names or paths. */
  public static Optional<Library> open(List<String> candidates) {
    for (String candidate : candidates) {
      try {
        return Optional.of(new Library(SymbolLookup.libraryLookup(candidate, Arena.global())));
      } catch (IllegalArgumentException _) {
        // Not installed under this name.
      }
    }
    return Optional.empty();
  }

  /** The C string at an address. */
  public static String string(long address) {
    return MemorySegment.ofAddress(address).reinterpret(Integer.MAX_VALUE).getString(0);
  }

  /** Memory that a library handed out. */
  public static MemorySegment memory(long address, long bytes) {
    return MemorySegment.ofAddress(address).reinterpret(bytes);
  }

  /** Writes a kernel's argument at the start of a slot, and returns its size. */
  public static long put(MemorySegment slot, Number value) {
    switch (value) {
      case Integer number -> slot.set(JAVA_INT, 0, number);
      case Float number -> slot.set(JAVA_FLOAT, 0, number);
      default -> slot.set(JAVA_LONG, 0, value.longValue());
    }
    return value instanceof Long ? Long.BYTES : Integer.BYTES;
  }

  public long call(Symbol symbol, long... arguments) {
    MethodHandle handle = handles.computeIfAbsent(symbol, this::link);
    try {
      return (long) handle.invokeExact(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException("Cannot call " + symbol.name(), e);
    }
  }

  private MethodHandle link(Symbol symbol) {
    MemorySegment address =
        lookup
            .find(symbol.name())
            .orElseThrow(() ->
                new DeviceException(
                    "The GPU library is too old: it has no " + symbol.name() + ". Update it."));
    MemoryLayout[] types =
        symbol.signature().chars().mapToObj(Library::layout).toArray(MemoryLayout[]::new);
    int count = types.length - 1;
    FunctionDescriptor descriptor =
        FunctionDescriptor.of(types[0], Arrays.copyOfRange(types, 1, types.length));
    return MethodHandles.explicitCastArguments(
            Linker.nativeLinker().downcallHandle(address, descriptor),
            MethodType.methodType(long.class, Collections.nCopies(count, long.class)))
        .asSpreader(long[].class, count);
  }

  private static MemoryLayout layout(int type) {
    return switch (type) {
      case 'b' -> JAVA_BYTE;
      case 'i' -> JAVA_INT;
      default -> JAVA_LONG;
    };
  }
}
