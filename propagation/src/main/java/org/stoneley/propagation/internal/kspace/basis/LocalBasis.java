package org.stoneley.propagation.internal.kspace.basis;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.RealTransform;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.Spectral;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Request;

/**
 * Transforms of a rank's own subdomain, made periodic by a bell over points of its neighbours
 * (Vaverka, Case Study on Multi-domain Decomposition of k-Wave Simulation Framework). The overlaps
 * of all fields are sent at once, and each field is transformed as soon as its own have come.
 */
final class LocalBasis extends FourierBasis {
  /**
   * The images of the grid that an overlap can reach: a period back, none or one on, along each
   * axis.
   */
  private static final int IMAGES = 27;

  /** A box of this rank's fields that goes to another rank, or comes from it. */
  private record Piece(int peer, Box box) {}

  private final Arena arena = Arena.ofShared();
  private final List<Piece> leaving = new ArrayList<>();
  private final List<Piece> coming = new ArrayList<>();

  /** For each work field, those of the pieces that come and then those that leave. */
  private final Map<Field, List<MemorySegment>> buffers = new HashMap<>();

  private final Map<Field, List<Request>> receives = new HashMap<>();
  private final List<Request> sends = new ArrayList<>();
  private final Expr bell;

  LocalBasis(GridPartition cut, Communicator ranks, Backend backend) {
    super(cut, ranks, backend);
    int rank = ranks.rank();
    // Both ends list their pieces in the order of the images, and messages arrive in order.
    for (int peer = 0; peer < ranks.size(); peer++) {
      for (int image = 0; image < IMAGES; image++) {
        int x = (image % 3 - 1) * grid().x1();
        int y = (image / 3 % 3 - 1) * grid().y1();
        int z = (image / 9 - 1) * grid().z1();
        if (peer != rank || image != IMAGES / 2) {
          add(
              coming,
              peer,
              cut.extended(rank).overlap(GridPartition.moved(cut.core(peer), x, y, z)));
          add(leaving, peer, own().overlap(GridPartition.moved(cut.extended(peer), -x, -y, -z)));
        }
      }
    }
    bell =
        GridPartition.AXES.stream()
            .filter(a -> cut.overlap(a) > 0)
            .map(this::bell)
            .reduce(Expr::times)
            .orElseThrow();
  }

  private void add(List<Piece> pieces, int peer, Box box) {
    if (box.points() > 0) {
      pieces.add(new Piece(peer, cut.toLocal(box, ranks.rank())));
    }
  }

  private Expr bell(Axis axis) {
    Field profile = backend.allocate("bell " + axis, Shape.profile(transformed(), axis));
    float[] values = new float[transformed().size(axis)];
    Box core = core();
    for (int i = 0; i < values.length; i++) {
      values[i] =
          (float) new Bell(cut.overlap()).at(Math.max(core.low(axis) - i, i + 1 - core.high(axis)));
    }
    profile.write(profile.shape().box(), values);
    return profile;
  }

  @Override
  public void convolve(StepSchedule schedule, List<Convolution> jobs) {
    for (Convolution job : jobs) {
      if (!job.source().equals(job.work())) {
        schedule.add(GridKernel.over("copy", core()).set(job.work(), job.source()).build());
      }
    }
    schedule.act(() -> start(jobs));
    for (Convolution job : jobs) {
      Field work = job.work();
      schedule.act(() -> finish(work));
      schedule.add(GridKernel.over("bell", transformed()).set(work, work.times(bell)).build());
      schedule.add(new RealTransform(work, work, transformed(), false));
      schedule.add(new Filter(Spectral.spectrum(transformed()), job.magnitude(), job.outputs()));
      transformBack(schedule, job);
    }
    schedule.act(() -> {
      waitFor(() -> sends.forEach(Request::await));
      sends.clear();
    });
  }

  private void start(List<Convolution> jobs) {
    for (int tag = 0; tag < jobs.size(); tag++) {
      Field work = jobs.get(tag).work();
      List<MemorySegment> held = buffers(work);
      List<Request> awaited = new ArrayList<>();
      for (int i = 0; i < coming.size(); i++) {
        awaited.add(ranks.startReceive(held.get(i), coming.get(i).peer, tag));
      }
      receives.put(work, awaited);
      for (int i = 0; i < leaving.size(); i++) {
        MemorySegment buffer = held.get(coming.size() + i);
        move(work, leaving.get(i).box, buffer, true);
        sends.add(ranks.startSend(buffer, leaving.get(i).peer, tag));
      }
    }
  }

  private List<MemorySegment> buffers(Field work) {
    return buffers.computeIfAbsent(
        work,
        _ ->
            Stream.concat(coming.stream(), leaving.stream())
                .map(piece -> arena.allocate(ValueLayout.JAVA_FLOAT, piece.box.points()))
                .toList());
  }

  private void finish(Field work) {
    List<Request> awaited = Objects.requireNonNull(receives.get(work));
    for (int i = 0; i < coming.size(); i++) {
      waitFor(awaited.get(i)::await);
      move(work, coming.get(i).box, buffers(work).get(i), false);
    }
  }

  @Override
  public void close() {
    // After a failure, messages may still be under way in these buffers.
    if (sends.isEmpty()) {
      arena.close();
    }
  }
}
