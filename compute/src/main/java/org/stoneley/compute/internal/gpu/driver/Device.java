package org.stoneley.compute.internal.gpu.driver;

import java.lang.foreign.MemorySegment;

/** One device of a driver. It opens at first use and stays open. Any thread may call it. */
public interface Device {
  /**
   * What a device is, and what it allows.
   *
   * @param api the name of the back end
   * @param driver the version of the driver, and whatever else changes compiled code
   * @param gpu false for a processor or a simulator that only acts as a GPU
   * @param units its multiprocessors
   */
  record Traits(
      String api,
      String name,
      String driver,
      boolean gpu,
      long bytes,
      int units,
      int blockThreads) {}

  /** Page-locked host memory. */
  record Pinned(MemorySegment memory, Runnable release) {}

  Traits traits();

  /** The name and version of the compiler, with its options. Fails if there is no compiler. */
  String compiler();

  /** The text that goes before printed kernels. */
  String prelude();

  /** Compiles a whole source to an image. */
  byte[] compile(String source);

  /** Loads an image for good, and returns its handle. */
  long load(byte[] image);

  /** Whether a loaded kernel is known to keep in memory what should be in registers. */
  default boolean spills(long module) {
    return false;
  }

  long freeBytes();

  /** The most bytes that one call of {@link #allocate} may ask for. */
  long largestBuffer();

  /** Returns the handle of new memory, with any contents. */
  long allocate(long bytes);

  void free(long buffer);

  Pinned pin(long bytes);

  CommandQueue openQueue();
}
