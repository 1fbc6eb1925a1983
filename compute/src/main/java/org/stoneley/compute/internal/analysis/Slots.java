package org.stoneley.compute.internal.analysis;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.stoneley.compute.internal.kernel.ElementArray;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Phase;

/**
 * The memory layout of an element kernel's arrays of one kind, such as its scratch or its tables,
 * laid end to end.
 *
 * @param starts the first slot of each, in the order of their first use
 */
public record Slots(Map<ElementArray, Integer> starts, int size) {
  public static Slots of(ElementKernel kernel, Class<? extends ElementArray> kind) {
    Set<ElementArray> arrays = new LinkedHashSet<>();
    kernel.gathers().forEach(gather -> arrays.add(gather.scratch()));
    kernel.phases().forEach(phase -> arrays.addAll(arrays(phase)));
    Map<ElementArray, Integer> starts = new LinkedHashMap<>();
    int size = 0;
    for (ElementArray array : arrays) {
      if (kind.isInstance(array)) {
        starts.put(array, size);
        size += array.size();
      }
    }
    return new Slots(starts, size);
  }

  /** All the values of a kernel's tables, as {@link #of} lays them. */
  public static float[] tables(ElementKernel kernel) {
    Slots slots = of(kernel, ElementArray.Table.class);
    float[] values = new float[slots.size];
    slots.starts.forEach((table, start) ->
        System.arraycopy(((ElementArray.Table) table).values(), 0, values, start, table.size()));
    return values;
  }

  public int start(ElementArray array) {
    return starts.getOrDefault(array, 0);
  }

  /** The arrays that a phase reads or sets. */
  private static Set<ElementArray> arrays(Phase phase) {
    Set<ElementArray> arrays = reads(phase);
    phase.assignments().forEach(assignment -> arrays.add(assignment.target()));
    return arrays;
  }

  static Set<ElementArray> reads(Phase phase) {
    Set<ElementArray> arrays = new LinkedHashSet<>();
    for (Expr leaf : leaves(phase)) {
      if (leaf instanceof Expr.Slot slot) {
        arrays.add(slot.array());
      }
    }
    return arrays;
  }

  static Set<Expr> leaves(Phase phase) {
    return Expr.leaves(phase.assignments().stream().map(Phase.Assignment::value).toList());
  }
}
