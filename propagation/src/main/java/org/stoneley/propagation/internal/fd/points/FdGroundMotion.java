package org.stoneley.propagation.internal.fd.points;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.fd.medium.FluidBoundary;
import org.stoneley.propagation.internal.fd.physics.FdUnits;
import org.stoneley.propagation.internal.method.Accumulator;
import org.stoneley.propagation.internal.method.ArrayField;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.MappedSteps;
import org.stoneley.propagation.internal.method.Solver;

/**
 * The map of peak ground velocity. Each of its points is a receiver on the top of the solid, so it
 * is as accurate as a seismogram there. Their channels follow those of the case's receivers, and
 * only their peak speeds are kept.
 */
public final class FdGroundMotion {
  /** In spacings: how far inside the solid a point stands, so that it takes the solid's side. */
  private static final double INSIDE = 1e-6;

  /** The time to find the weights of a channel beside an immersed seabed, on one core. */
  public static final double SECONDS_A_CHANNEL = 5e-5;

  private final Lattice lattice;

  /** The points of the lattice that have a solid under them. */
  private final int[] points;

  private final FdReceivers receivers;
  private final int firstChannel;

  /** Takes the part of the model that the domain holds. */
  public FdGroundMotion(
      Domain domain, EarthModel model, PointInterpolation interpolation, int firstChannel) {
    this(domain, model, interpolation, firstChannel, interpolation.grid().spacing());
  }

  private FdGroundMotion(
      Domain domain,
      EarthModel model,
      PointInterpolation interpolation,
      int firstChannel,
      double gap) {
    this.firstChannel = firstChannel;
    double spacing = interpolation.grid().spacing();
    lattice = Lattice.ofGround(domain, gap);
    var boundary = new FluidBoundary(model, domain);
    List<Receiver> ground = new ArrayList<>();
    IntStream.Builder found = IntStream.builder();
    for (int n = 0; n < lattice.points(); n++) {
      Vec3 at = lattice.position(n);
      double depth = boundary.topOfSolid(at);
      if (Double.isFinite(depth)) {
        found.add(n);
        ground.add(
            new Receiver(
                "map", Bounds.with(at, 2, depth + INSIDE * spacing), Receiver.Recording.VELOCITY));
      }
    }
    points = found.build().toArray();
    receivers = new FdReceivers(ground, interpolation, firstChannel);
  }

  /** About how many channels the map will have, from a few of its points, since all are slow. */
  public static int channels(Domain domain, EarthModel model, PointInterpolation interpolation) {
    double spacing = interpolation.grid().spacing();
    double gap = Math.max(spacing, Math.max(domain.size(0), domain.size(1)) / 3);
    var few = new FdGroundMotion(domain, model, interpolation, 0, gap);
    double ratio = (double) Lattice.ofGround(domain, spacing).points() / few.lattice.points();
    return (int) Math.min(Integer.MAX_VALUE / 2.0, ratio * few.receivers.channels());
  }

  public FdReceivers receivers() {
    return receivers;
  }

  /** Starts the map of one run. */
  public Peaks peaks(MappedSteps window, FdUnits units, double stressUnit) {
    return new Peaks(window, units, stressUnit);
  }

  /** The peak speeds so far. They are true on rank 0, which has all samples. */
  public final class Peaks implements Accumulator {
    private final MappedSteps window;
    private final FdUnits units;
    private final double stressUnit;
    private final float[] speeds = new float[points.length];

    /** The samples of the step before, for the terms that take a rate. */
    private final float[] before = new float[receivers.channels()];

    private Peaks(MappedSteps window, FdUnits units, double stressUnit) {
      this.window = window;
      this.units = units;
      this.stressUnit = stressUnit;
    }

    /** Takes in some steps from the values of the field of samples. */
    public void takeIn(float[] samples, int firstStep, int steps) {
      int width = samples.length / Solver.MAX_BATCH;
      float[] now = new float[before.length];
      for (int step = firstStep; step < firstStep + steps; step++) {
        System.arraycopy(
            samples, step % Solver.MAX_BATCH * width + firstChannel, now, 0, now.length);
        for (int p = 0; window.holds(step + 1) && p < speeds.length; p++) {
          double square = 0;
          for (int axis = 0; axis < 3; axis++) {
            double velocity = stressUnit * receivers.velocity(3 * p + axis, now, before, units);
            square += velocity * velocity;
          }
          speeds[p] = Math.max(speeds[p], (float) Math.sqrt(square));
        }
        System.arraycopy(now, 0, before, 0, now.length);
      }
    }

    @Override
    public List<Field> state() {
      return List.of(new ArrayField("pgv", speeds), new ArrayField("pgv.before", before));
    }

    /** It is NaN where the domain holds no solid under a point. */
    @Override
    public Values read() {
      float[] values = new float[Math.toIntExact(lattice.points())];
      Arrays.fill(values, Float.NaN);
      for (int p = 0; p < points.length; p++) {
        values[points[p]] = speeds[p];
      }
      return new Values(lattice, values);
    }
  }
}
