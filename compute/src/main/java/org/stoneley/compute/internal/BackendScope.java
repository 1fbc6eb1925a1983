package org.stoneley.compute.internal;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * The base class of each {@link Backend#scope}: a view of a back end whose own fields and programs
 * can be freed early. It has the methods that only forward to the back end.
 */
public abstract class BackendScope implements Backend {
  private final Backend parent;

  protected BackendScope(Backend parent) {
    this.parent = parent;
  }

  @Override
  public String name() {
    return parent.name();
  }

  @Override
  public String description() {
    return parent.description();
  }

  @Override
  public int threads() {
    return parent.threads();
  }

  @Override
  public boolean isGpu() {
    return parent.isGpu();
  }

  @Override
  public boolean interleaves() {
    return parent.interleaves();
  }

  @Override
  public long bytes(Shape shape) {
    return parent.bytes(shape);
  }

  @Override
  public long availableBytes() {
    return parent.availableBytes();
  }

  @Override
  public long largestBuffer() {
    return parent.largestBuffer();
  }

  @Override
  public Peak peak(Field field) {
    return parent.peak(field);
  }

  @Override
  public double[] squareSums(Field field, Expr divisor, Box box) {
    return parent.squareSums(field, divisor, box);
  }

  @Override
  public int hostThreads() {
    return parent.hostThreads();
  }

  @Override
  public void together(Runnable runs) {
    parent.together(runs);
  }

  @Override
  public void finish() {
    parent.finish();
  }

  @Override
  public void pack(List<Part> parts, MemorySegment message) {
    parent.pack(parts, message);
  }

  @Override
  public void unpack(List<Part> parts, MemorySegment message) {
    parent.unpack(parts, message);
  }

  @Override
  public void zero(Field field) {
    parent.zero(field);
  }

  @Override
  public Backend scope() {
    throw new UnsupportedOperationException("Scopes do not nest");
  }
}
