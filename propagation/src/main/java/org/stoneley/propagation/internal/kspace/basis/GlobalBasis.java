package org.stoneley.propagation.internal.kspace.basis;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.RealTransform;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.Spectral;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Decomposition;
import org.stoneley.parallel.DistributedArray;
import org.stoneley.parallel.Element;
import org.stoneley.parallel.Transpose;

/**
 * The exact transform of the whole grid. Ranks hold planes of z, and a distributed array transposes
 * each spectrum to slabs of ky and back. The bits do not depend on the number of ranks.
 */
final class GlobalBasis extends FourierBasis {
  private final Box slabs;
  private final Map<Field, Field> transposed = new HashMap<>();
  private @Nullable DistributedArray array;
  private boolean arrayInPlanes;

  GlobalBasis(GridPartition cut, Communicator ranks, Backend backend) {
    super(cut, ranks, backend);
    slabs = cut.slabs(ranks.rank());
  }

  @Override
  public void convolve(StepSchedule schedule, List<Convolution> jobs) {
    jobs.forEach(
        job -> schedule.add(new RealTransform(job.source(), job.work(), transformed(), false)));
    for (Convolution job : jobs) {
      if (ranks.size() == 1) {
        schedule.add(new Filter(slabs, job.magnitude(), job.outputs()));
        continue;
      }
      List<Filter.Output> outputs =
          job.outputs().stream()
              .map(out -> new Filter.Output(transposed(out.target()), out.axis(), out.factor()))
              .toList();
      schedule.act(() -> transpose(job.work(), true));
      schedule.add(new Filter(slabs, job.magnitude(), outputs));
      job.outputs().forEach(out -> schedule.act(() -> transpose(out.target(), false)));
    }
    jobs.forEach(job -> transformBack(schedule, job));
  }

  private Field transposed(Field work) {
    return transposed.computeIfAbsent(
        work, _ -> backend.allocate(work.name() + " transposed", Shape.volume(slabs, 0)));
  }

  private void transpose(Field work, boolean fromPlanes) {
    // An array that the last transpose left the right way round is used again.
    if (array == null || arrayInPlanes != fromPlanes) {
      close();
      Box all = Spectral.spectrum(grid());
      int frequencies = all.y1() / 2;
      array =
          DistributedArray.of(
              ranks,
              Element.FLOAT,
              Decomposition.BLOCK,
              2L * all.x1(),
              fromPlanes ? frequencies : all.z1(),
              fromPlanes ? all.z1() : frequencies);
    }
    DistributedArray through = array;
    copy(work, through.local().storage(), fromPlanes, true);
    waitFor(() -> through.transpose(Transpose.T132));
    arrayInPlanes = !fromPlanes;
    copy(work, through.local().storage(), arrayInPlanes, false);
  }

  /** Moves a plane or a slab at a time between a field and the array. */
  private void copy(Field work, MemorySegment storage, boolean planes, boolean pack) {
    Field field = planes ? work : transposed(work);
    Box box = field.shape().box();
    Axis axis = planes ? Axis.Z : Axis.Y;
    int thickness = planes ? 1 : 2;
    long offset = 0;
    for (int at = box.low(axis); at < box.high(axis); at += thickness) {
      Box sheet = box.with(axis, at, at + thickness);
      move(field, sheet, storage.asSlice(offset), pack);
      offset += sheet.points() * Float.BYTES;
    }
  }

  @Override
  public void close() {
    if (array != null) {
      array.close();
      array = null;
    }
  }
}
