package org.stoneley.compute.internal.interpreter;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementArray;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.compute.internal.kernel.Phase;

/** The interpreter's execution of an element kernel, one element after another. */
final class Elements {
  private final int element;
  private final Map<ElementArray, float[]> arrays = new HashMap<>();

  private Elements(int element) {
    this.element = element;
  }

  static void run(ElementKernel kernel) {
    for (int element = kernel.colours().getFirst();
        element < kernel.colours().getLast();
        element++) {
      Elements one = new Elements(element);
      kernel.gathers().forEach(one::gather);
      kernel.phases().forEach(one::run);
      kernel.scatters().forEach(one::scatter);
    }
  }

  private void gather(ElementKernel.Link link) {
    float[] values = values(link.scratch());
    for (int node = 0; node < values.length; node++) {
      int point = link.numbering().point(element, node);
      if (point != Numbering.NONE) {
        Box at = link.field().shape().box().point(point);
        values[node] = ((HeapField) link.field()).get(at.x0(), at.y0(), at.z0());
      }
    }
  }

  private void scatter(ElementKernel.Link link) {
    HeapField field = (HeapField) link.field();
    float[] values = values(link.scratch());
    for (int node = 0; node < values.length; node++) {
      int point = link.numbering().point(element, node);
      if (point != Numbering.NONE) {
        Box at = field.shape().box().point(point);
        float sum = field.get(at.x0(), at.y0(), at.z0()) + values[node];
        field.set(at.x0(), at.y0(), at.z0(), GridKernel.flush(sum));
      }
    }
  }

  private void run(Phase phase) {
    Values nodes = new Values(phase.nodes(), leaf -> reader((Expr.Slot) leaf, phase));
    List<float[]> results = phase.assignments().stream().map(a -> nodes.of(a.value())).toList();
    for (int a = 0; a < results.size(); a++) {
      ElementArray target = phase.assignments().get(a).target();
      float[] values = values(target);
      for (int n = 0; n < phase.nodes(); n++) {
        values[n] = GridKernel.flush(results.get(a)[n]);
      }
      if (target instanceof ElementArray.Stored(Field field)) {
        field.write(row(target), values);
      }
    }
  }

  private IntToDoubleFunction reader(Expr.Slot slot, Phase phase) {
    float[] values = values(slot.array());
    int ni = phase.ni();
    int nj = phase.nj();
    return node -> values[slot.index(node % ni, node / ni % nj, node / ni / nj)];
  }

  private float[] values(ElementArray array) {
    return arrays.computeIfAbsent(
        array,
        _ -> {
          float[] values =
              array instanceof ElementArray.Table table ? table.values() : new float[array.size()];
          if (array instanceof ElementArray.Stored(Field field)) {
            field.read(row(array), values);
          }
          return values;
        });
  }

  private Box row(ElementArray array) {
    return new Box(0, array.size(), element, element + 1, 0, 1);
  }
}
