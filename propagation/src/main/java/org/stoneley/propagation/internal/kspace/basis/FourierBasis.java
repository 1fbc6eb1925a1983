package org.stoneley.propagation.internal.kspace.basis;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.HostField;
import org.stoneley.compute.internal.kernel.RealTransform;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.Spectral;
import org.stoneley.parallel.Communicator;

/** One rank's part in Fourier transforms of the grid. Every rank must make the same calls. */
public abstract sealed class FourierBasis implements AutoCloseable permits GlobalBasis, LocalBasis {
  final GridPartition cut;
  final Communicator ranks;
  final Backend backend;
  private long waited;

  FourierBasis(GridPartition cut, Communicator ranks, Backend backend) {
    this.cut = cut;
    this.ranks = ranks;
    this.backend = backend;
  }

  public static FourierBasis of(GridPartition cut, Communicator ranks, Backend backend) {
    return cut.isLocal()
        ? new LocalBasis(cut, ranks, backend)
        : new GlobalBasis(cut, ranks, backend);
  }

  public Communicator ranks() {
    return ranks;
  }

  public Backend backend() {
    return backend;
  }

  public Box grid() {
    return cut.grid();
  }

  /** This rank's points, in the grid's indices. */
  public Box own() {
    return cut.core(ranks.rank());
  }

  /** This rank's points, in its fields' indices. */
  public Box core() {
    return local(grid());
  }

  /** This rank's share of a box of the grid, in its fields' indices. */
  public Box local(Box box) {
    Box part = box.overlap(own());
    return part.points() == 0 ? Box.of(0, 0, 0) : cut.toLocal(part, ranks.rank());
  }

  /** One period of the transforms. A field's index is the grid's less this box's low corner. */
  public Box frame() {
    return cut.frame(ranks.rank());
  }

  /** A field on this rank's share of a box of the grid. */
  public Field allocate(String name, Box box) {
    return backend.allocate(name, Shape.volume(box.equals(grid()) ? whole() : local(box), 0));
  }

  /** An empty slab keeps its width, so that transforms accept its fields. */
  private Box whole() {
    return cut.toLocal(own(), ranks.rank());
  }

  /** A field that can be an output of a convolution. */
  public Field allocateWork(String name) {
    return backend.allocate(name, Shape.volume(Spectral.spectrum(transformed()), 0));
  }

  /** A box of the grid as one field, of which each rank holds its share in the given one. */
  public Field spread(Field part, Box box) {
    return new KSpaceGlobalField(part, Shape.volume(box, 0), cut, ranks);
  }

  /** Adds some convolutions, of which none reads what another writes. They are not scaled. */
  public abstract void convolve(StepSchedule schedule, List<Convolution> jobs);

  /** The time spent in messages so far. */
  public double waitedSeconds() {
    return waited * 1e-9;
  }

  @Override
  public abstract void close();

  final void waitFor(Runnable messages) {
    long start = System.nanoTime();
    messages.run();
    waited += System.nanoTime() - start;
  }

  /** Packs a part of a field at the start of a buffer, or unpacks it from there. */
  static void move(Field field, Box part, MemorySegment buffer, boolean pack) {
    if (field instanceof HostField host) {
      if (pack) {
        host.pack(part, buffer);
      } else {
        host.unpack(part, buffer);
      }
      return;
    }
    float[] values = new float[Math.toIntExact(part.points())];
    if (pack) {
      field.read(part, values);
      MemorySegment.copy(values, 0, buffer, ValueLayout.JAVA_FLOAT, 0, values.length);
    } else {
      MemorySegment.copy(buffer, ValueLayout.JAVA_FLOAT, 0, values, 0, values.length);
      field.write(part, values);
    }
  }

  final Box transformed() {
    return cut.transformed(ranks.rank());
  }

  final void transformBack(StepSchedule schedule, Convolution job) {
    job.outputs()
        .forEach(out ->
            schedule.add(new RealTransform(out.target(), out.target(), transformed(), true)));
  }
}
