package org.stoneley.parallel.internal.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Objects, in as many Java arrays as their count needs. */
public final class ReferenceStorage implements FlatStorage {
  private static final int PAGE = 1 << 30;

  private final @Nullable Object[][] pages;
  private final long page;
  private final long count;

  ReferenceStorage(long count) {
    this.count = count;
    page = PAGE;
    pages = new Object[Math.toIntExact(Math.ceilDiv(count, page))][];
    Arrays.setAll(pages, i -> new Object[(int) Math.min(page, count - i * page)]);
  }

  public ReferenceStorage(Object[] values) {
    pages = new Object[][] {values};
    page = Integer.MAX_VALUE;
    count = values.length;
  }

  public @Nullable Object get(long at) {
    return pages[(int) (at / page)][(int) (at % page)];
  }

  public void set(long at, @Nullable Object value) {
    pages[(int) (at / page)][(int) (at % page)] = value;
  }

  @Override
  public ValueType kind() {
    return ValueType.OBJECT;
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public void copy(long from, FlatStorage target, long to, long count) {
    for (long i = 0; i < count; i++) {
      long next = to > from ? count - 1 - i : i;
      ((ReferenceStorage) target).set(to + next, get(from + next));
    }
  }

  @Override
  public void close() {}
}
