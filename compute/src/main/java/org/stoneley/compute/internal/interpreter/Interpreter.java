package org.stoneley.compute.internal.interpreter;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.BackendScope;
import org.stoneley.compute.internal.HostMemory;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.analysis.Validation;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.Spectral;

/** Runs kernels one after another on one thread, by walking their expressions. */
public final class Interpreter implements Backend {
  private final List<Field> fields = new ArrayList<>();

  @Override
  public String name() {
    return "interpreter";
  }

  @Override
  public String description() {
    return "interpreter: the scalar reference, 1 thread";
  }

  @Override
  public int threads() {
    return 1;
  }

  @Override
  public long bytes(Shape shape) {
    return Float.BYTES * shape.box().points();
  }

  @Override
  public long availableBytes() {
    Runtime runtime = Runtime.getRuntime();
    long heap = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    return Math.min(heap, HostMemory.availableBytes());
  }

  @Override
  public Field allocate(String name, Shape shape) {
    fields.add(new HeapField(name, shape));
    return fields.getLast();
  }

  @Override
  public Program compile(List<List<Kernel>> phases, int longestRun, @Nullable ActiveRegion region) {
    List<List<Kernel>> kept = phases.stream().map(List::copyOf).toList();
    Validation validation = Validation.of(kept, fields, region);
    return (firstStep, steps) -> {
      validation.checkRun(firstStep, steps);
      for (int step = firstStep; step < firstStep + steps; step++) {
        for (Kernel kernel : kept.get(step % kept.size())) {
          switch (kernel) {
            case GridKernel grid -> update(grid, active(region, step, grid.makesScratch()));
            case ElementKernel elements -> Elements.run(elements);
            case Spectral spectral -> Spectra.run(spectral);
            case Scatter scatter -> scatter(scatter, step, active(region, step, false));
            case Gather gather -> gather(gather, step);
          }
        }
      }
    };
  }

  @Override
  public Peak peak(Field field) {
    Box box = field.shape().box();
    Peak peak = new Peak(0, box.x0(), box.y0(), box.z0());
    for (int z = box.z0(); z < box.z1(); z++) {
      for (int y = box.y0(); y < box.y1(); y++) {
        for (int x = box.x0(); x < box.x1(); x++) {
          float magnitude = Math.abs(((HeapField) field).get(x, y, z));
          if (Float.compare(magnitude, peak.magnitude()) > 0) {
            peak = new Peak(magnitude, x, y, z);
          }
        }
      }
    }
    return peak;
  }

  @Override
  public void zero(Field field) {
    Box box = field.shape().box();
    field.write(box, new float[Math.toIntExact(box.points())]);
  }

  @Override
  public Backend scope() {
    return new BackendScope(this) {
      private final List<Field> own = new ArrayList<>();

      @Override
      public Field allocate(String name, Shape shape) {
        own.add(Interpreter.this.allocate(name, shape));
        return own.getLast();
      }

      @Override
      public Program compile(
          List<List<Kernel>> phases, int longestRun, @Nullable ActiveRegion region) {
        return Interpreter.this.compile(phases, longestRun, region);
      }

      @Override
      public void close() {
        fields.removeAll(own);
      }
    };
  }

  @Override
  public void close() {
    fields.clear();
  }

  private interface Points {
    boolean has(int x, int y, int z);
  }

  private static Points active(@Nullable ActiveRegion region, int step, boolean scratch) {
    if (region == null) {
      return (_, _, _) -> true;
    }
    HeapField table = (HeapField) region.table();
    int row = Math.min(step / region.intervalSteps(), region.intervals() - 1);
    return (x, y, z) -> {
      int at = ActiveRegion.column(z, scratch);
      return x >= table.get(at, row, 0)
          && x < table.get(at + 1, row, 0)
          && y >= table.get(at + 2, row, 0)
          && y < table.get(at + 3, row, 0);
    };
  }

  private static void update(GridKernel kernel, Points active) {
    Box box = kernel.box();
    for (int z = box.z0(); z < box.z1(); z++) {
      for (int y = box.y0(); y < box.y1(); y++) {
        Values row = row(box, y, z);
        List<float[]> results = kernel.assignments().stream().map(a -> row.of(a.value())).toList();
        for (int n = 0; n < results.size(); n++) {
          HeapField target = (HeapField) kernel.assignments().get(n).target();
          for (int x = box.x0(); x < box.x1(); x++) {
            if (active.has(x, y, z)) {
              target.set(x, y, z, GridKernel.flush(results.get(n)[x - box.x0()]));
            }
          }
        }
      }
    }
  }

  private static void scatter(Scatter scatter, int step, Points active) {
    HeapField target = (HeapField) scatter.target();
    for (Scatter.Term term : scatter.terms()) {
      float signal = ((HeapField) scatter.signals()).get(term.signal(), step, 0);
      float sum = Math.fma(term.weight(), signal, target.get(term.x(), term.y(), term.z()));
      if (active.has(term.x(), term.y(), term.z())) {
        target.set(term.x(), term.y(), term.z(), GridKernel.flush(sum));
      }
    }
  }

  private static void gather(Gather gather, int step) {
    HeapField source = (HeapField) gather.source();
    for (Gather.Patch patch : gather.patches()) {
      Box box = patch.box();
      float sum = 0;
      for (int i = 0; i < box.size(Axis.X); i++) {
        float column = 0;
        for (int k = 0; k < box.size(Axis.Z); k++) {
          float line = 0;
          for (int j = 0; j < box.size(Axis.Y); j++) {
            float value = source.get(box.x0() + i, box.y0() + j, box.z0() + k);
            line = Math.fma(value, patch.y().weights()[j], line);
          }
          column = Math.fma(line, patch.z().weights()[k], column);
        }
        sum = Math.fma(column, patch.x().weights()[i], sum);
      }
      int rows = gather.samples().shape().box().y1();
      ((HeapField) gather.samples()).set(patch.channel(), step % rows, 0, sum);
    }
  }

  private static Values row(Box box, int y, int z) {
    return new Values(
        box.size(Axis.X),
        leaf ->
            leaf instanceof Expr.Neighbour n
                ? i -> ((HeapField) n.field()).get(box.x0() + i + n.dx(), y + n.dy(), z + n.dz())
                : i -> ((HeapField) leaf).get(box.x0() + i, y, z));
  }
}
