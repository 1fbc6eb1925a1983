package org.stoneley.compute.internal.gpu.driver;

import java.lang.foreign.MemorySegment;
import java.util.Optional;

/**
 * A CUDA stream or an OpenCL queue. Its work runs in order, after the calls return, and may overlap
 * that of other queues. One thread uses it at a time.
 */
public interface CommandQueue extends AutoCloseable {
  /** A kernel with arguments, which keep their values from one launch to the next. */
  interface Call {
    /** Sets an Integer, a Float or a Long. A buffer is passed as its Long handle. */
    void set(int index, Number value);

    void launch(int blocks, int threads);
  }

  /** Launches that are recorded once, and then run as often as wanted with one call. */
  interface Graph {
    /** Adds a launch with its arguments as they are now, to follow those with these numbers. */
    void add(Call call, int blocks, int threads, int[] after);

    void launch();

    void close();
  }

  /** An empty graph for this queue's calls, if the driver has graphs. */
  default Optional<Graph> graph() {
    return Optional.empty();
  }

  /** Starts the work so far, where a driver would otherwise hold it back. */
  default void flush() {}

  /** The one kernel of a loaded image. It lasts until this queue closes. */
  Call call(long module, int arguments);

  void zero(long buffer, long bytes);

  /** Copies to the start of a buffer. The host memory must be left alone until {@link #finish}. */
  void upload(MemorySegment from, long buffer);

  /** Copies from the start of a buffer. */
  void download(long buffer, MemorySegment to);

  void copy(long from, long to, long bytes);

  /** Waits for all the work so far, and reports its failure. */
  void finish();

  @Override
  void close();
}
