package org.stoneley.compute.internal.gpu.driver;

import java.lang.foreign.MemorySegment;

/**
 * A CUDA stream or an OpenCL queue. Its work runs in order, after the calls return, and may overlap
 * that of other lanes. One thread uses it at a time.
 */
public interface Lane extends AutoCloseable {
  /** A kernel with arguments, which keep their values from one launch to the next. */
  interface Call {
    /** Sets an Integer, a Float or a Long. A buffer is passed as its Long handle. */
    void set(int index, Number value);

    void launch(int blocks, int threads);
  }

  /** The one kernel of a loaded image. It lasts until this lane closes. */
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
