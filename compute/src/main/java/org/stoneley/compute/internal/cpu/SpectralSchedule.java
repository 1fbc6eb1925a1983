package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.fft.ColumnFft;
import org.stoneley.compute.internal.fft.SlabFft;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.RealTransform;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Spectral;

/**
 * Orders a step that has transforms. Kernels that keep to their own plane run together a plane at a
 * time, so that a field is transformed back, updated and transformed again while it is in the
 * cache. Filters run together a slab at a time, and so fetch their gains once.
 */
record SpectralSchedule(Schedule schedule) {
  /** The work of a kernel in one plane. */
  private interface InPlane {
    void run(int step, int z, int worker);
  }

  /** One of the independent pieces of some work. */
  private interface Piece {
    void run(int step, int piece, int worker);
  }

  /** The columns that a thread takes at once, where planes are too few to share out. */
  private static final int PANEL = 64;

  Program[] parts(List<Kernel> all) {
    List<Kernel> kernels = all.stream().filter(kernel -> !Access.of(kernel).isEmpty()).toList();
    List<Program> parts = new ArrayList<>();
    for (int start = 0, end; start < kernels.size(); start = end) {
      boolean planar = keepsToItsPlane(kernels.get(start));
      end = start + 1;
      while (end < kernels.size() && runTogether(kernels.get(start), kernels.get(end))) {
        end++;
      }
      List<Kernel> run = kernels.subList(start, end);
      Box box = run.stream().map(SpectralSchedule::points).reduce(Box::hull).orElseThrow();
      int threads = schedule.tuning().threadsFor(box.points());
      if (planar && (threads == 1 || box.size(Axis.Z) >= 2 * threads)) {
        parts.add(byPlanes(run, box));
      } else if (run.getFirst() instanceof Filter) {
        parts.add(bySlabs(run, box));
      } else {
        run.forEach(kernel -> parts.add(alone(kernel)));
      }
    }
    return parts.toArray(Program[]::new);
  }

  private static boolean runTogether(Kernel first, Kernel next) {
    return (first instanceof Filter a && next instanceof Filter b)
        ? a.box().equals(b.box())
        : keepsToItsPlane(first) && keepsToItsPlane(next);
  }

  private static boolean keepsToItsPlane(Kernel kernel) {
    return switch (kernel) {
      case RealTransform _ -> true;
      case GridKernel _, Scatter _ ->
          Access.of(kernel).stream()
              .allMatch(a ->
                  a.isPointwise() && (!a.writes() || a.field().shape().varies().contains(Axis.Z)));
      case Filter _, Gather _, ElementKernel _ -> false;
    };
  }

  private static Box points(Kernel kernel) {
    return kernel instanceof Spectral spectral
        ? spectral.read()
        : Access.of(kernel).getFirst().points();
  }

  private Program byPlanes(List<Kernel> kernels, Box box) {
    InPlane[] work = kernels.stream().map(this::inPlane).toArray(InPlane[]::new);
    return shared(
        box,
        box.size(Axis.Z),
        (step, plane, worker) -> {
          for (InPlane kernel : work) {
            kernel.run(step, box.z0() + plane, worker);
          }
        });
  }

  private InPlane inPlane(Kernel kernel) {
    Box box = points(kernel);
    InPlane work;
    if (kernel instanceof RealTransform real) {
      Piece planes = columns(real, box.x1());
      work = (step, z, worker) -> planes.run(step, z - box.z0(), worker);
    } else {
      Launch launch =
          Stage.of(List.of(kernel), schedule.tuning().unfused(), schedule.lowering())
              .getFirst()
              .launch();
      launch.enlist(schedule.warmup());
      work = (step, z, worker) -> launch.run(step, box.y0(), box.y1(), z, z + 1, worker);
    }
    return (step, z, worker) -> {
      if (z >= box.z0() && z < box.z1()) {
        work.run(step, z, worker);
      }
    };
  }

  private Program alone(Kernel kernel) {
    Box box = points(kernel);
    return switch (kernel) {
      case RealTransform real ->
          shared(box, box.size(Axis.Z) * Math.ceilDiv(box.x1(), PANEL), columns(real, PANEL));
      default -> schedule.of(List.of(List.of(kernel)));
    };
  }

  /** The pieces are panels of so many columns, plane after plane. */
  private Piece columns(RealTransform kernel, int width) {
    ColumnFft[] plans = schedule.transforms().plans(kernel);
    plans[0].codelets().forEach(schedule.warmup()::add);
    NativeField from = (NativeField) kernel.source();
    NativeField to = (NativeField) kernel.target();
    Box box = kernel.box();
    long bytes = kernel.read().y1() * from.layout().yStride();
    int panels = Math.ceilDiv(box.x1(), width);
    int lanes = schedule.tuning().lanes();
    return (_, piece, worker) -> {
      int x = piece % panels * width;
      int z = box.z0() + piece / panels;
      int vectors = Math.ceilDiv(Math.min(width, box.x1() - x), lanes);
      if (kernel.inverse() && panels == 1) {
        plans[worker].fetch(from.address(0, 0, z), bytes);
      }
      plans[worker].run(from.address(x, 0, z), to.address(x, 0, z), vectors, kernel.inverse());
    };
  }

  private Program bySlabs(List<Kernel> filters, Box box) {
    Piece[] work = filters.stream().map(kernel -> slabs((Filter) kernel)).toArray(Piece[]::new);
    return shared(
        box,
        Math.ceilDiv(box.size(Axis.Y) / 2, SlabFft.group(box.z1(), schedule.tuning().lanes())),
        (step, piece, worker) -> {
          for (Piece filter : work) {
            filter.run(step, piece, worker);
          }
        });
  }

  /** The pieces are groups of slabs. */
  private Piece slabs(Filter kernel) {
    TransformCache transforms = schedule.transforms();
    SlabFft[] plans = transforms.plans(kernel);
    plans[0].codelets().forEach(schedule.warmup()::add);
    Box box = kernel.box();
    long magnitudes = transforms.magnitudes(kernel, schedule.lowering().lasting());
    SlabFft.Target[] targets =
        kernel.outputs().stream()
            .map(output -> transforms.target(box, output, schedule.lowering().pages()))
            .toArray(SlabFft.Target[]::new);
    int slabs = box.size(Axis.Y) / 2;
    int group = SlabFft.group(box.z1(), schedule.tuning().lanes());
    return (_, piece, worker) ->
        plans[worker].run(
            targets, piece * group, Math.min(group, slabs - piece * group), magnitudes);
  }

  /** Each thread takes the next piece that is left. */
  private Program shared(Box box, int pieces, Piece work) {
    int threads = Math.min(pieces, schedule.tuning().threadsFor(box.points()));
    AtomicInteger next = new AtomicInteger();
    AtomicInteger now = new AtomicInteger();
    IntConsumer job =
        worker -> {
          for (int piece = next.getAndIncrement(); piece < pieces; piece = next.getAndIncrement()) {
            work.run(now.get(), piece, worker);
          }
        };
    return (step, _) -> {
      next.set(0);
      now.set(step);
      schedule.workers().run(job, threads);
    };
  }
}
