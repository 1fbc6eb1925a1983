package org.stoneley.compute.internal;

import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;

/** The part of a {@link Backend#scope} that only repeats what its back end says. */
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
  public void zero(Field field) {
    parent.zero(field);
  }

  @Override
  public Backend scope() {
    throw new UnsupportedOperationException("Scopes do not nest");
  }
}
