package org.stoneley.propagation.internal.sem.points;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.method.SignalTable;
import org.stoneley.propagation.internal.method.SignalTable.Signal;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.HexLocator;
import org.stoneley.propagation.internal.sem.part.SemRegion;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.signal.Delays;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * The source terms of a spectral-element run. In each step a source adds its work on each node's
 * polynomial, by the weights that a receiver there would have. So the scheme is reciprocal wherever
 * they stand.
 */
public final class SemSources {
  private record Placed(Source source, HexLocator.Spot spot, boolean wet) {}

  /** One signal in one element. The many points of a fault or a transducer share a few. */
  private record Drive(int element, int column) {}

  private final Delays delays;
  private final SemDiscretization discretization;
  private final TimeDispersion time;
  private final int steps;
  private final List<Placed> placed = new ArrayList<>();
  private final Set<Signal> distinct = new LinkedHashSet<>();

  public SemSources(
      List<Source> sources,
      SemDiscretization discretization,
      Places places,
      TimeDispersion time,
      int steps) {
    this.discretization = discretization;
    this.time = time;
    this.steps = steps;
    delays = new Delays(sources);
    for (Source source : sources) {
      HexLocator.Spot spot =
          source instanceof Source.Force
              ? places.of(source.position(), "A source")
              : places.of(source.position(), source instanceof Source.Pressure, "A source");
      Placed own =
          new Placed(source, spot, discretization.mesh().filling(spot.element()).isFluid());
      placed.add(own);
      delays.parts(source.wavelet()).forEach(part -> distinct.add(signal(own, part)));
    }
  }

  public Shape tableShape() {
    return SignalTable.shape(distinct.size(), steps);
  }

  /**
   * The signals, each scaled to a peak of 1.
   *
   * @param unit the speed in m/s that the fields count as 1
   */
  public record Signals(SignalTable table, double unit) {}

  /** Transforms the wavelets, which a dry run can do without. */
  public Signals signals() {
    SignalTable table = SignalTable.of(distinct, time, steps);
    double unit =
        placed.stream()
            .mapToDouble(
                p -> size(p) * table.peak(signal(p, delays.parts(p.source.wavelet()).getFirst())))
            .max()
            .orElse(0);
    return new Signals(table, unit > 0 ? unit : 1);
  }

  /** The kernels that drive one medium, for the sources in the elements that a rank owns. */
  public List<Kernel> kernels(
      Signals signals, Field table, boolean fluid, SemRegion region, IntPredicate owned) {
    List<Field> force = region.medium().force();
    Box box = force.getFirst().shape().box();
    Map<Drive, double[][]> sums = new LinkedHashMap<>();
    for (Placed source : placed) {
      if (source.wet == fluid && owned.test(source.spot.element())) {
        double[][] weights = weights(source);
        for (Delays.Part part : delays.parts(source.source.wavelet())) {
          Drive drive =
              new Drive(source.spot.element(), signals.table.column(signal(source, part)));
          double[][] sum =
              sums.computeIfAbsent(drive, _ -> new double[weights.length][weights[0].length]);
          double scale = part.weight() * signals.table.peak(signal(source, part)) / signals.unit;
          Arrays.setAll(sum, c -> combine(new double[][] {sum[c], weights[c]}, 1, scale));
        }
      }
    }
    List<Kernel> kernels = new ArrayList<>();
    for (int c = 0; c < force.size() && !sums.isEmpty(); c++) {
      List<Scatter.Term> terms = new ArrayList<>();
      for (Map.Entry<Drive, double[][]> entry : sums.entrySet()) {
        int[] points = region.points().of(entry.getKey().element);
        for (int node = 0; node < points.length; node++) {
          Box at = box.point(points[node]);
          terms.add(
              new Scatter.Term(
                  at.x0(),
                  at.y0(),
                  at.z0(),
                  entry.getKey().column,
                  (float) entry.getValue()[c][node]));
        }
      }
      kernels.add(new Scatter(force.get(c), table, terms));
    }
    return kernels;
  }

  /** A wavelet's increments drive a solid, and its running sum drives a fluid. */
  private static Signal signal(Placed source, Delays.Part part) {
    return new Signal(part.wavelet(), source.wet ? -1 : 1);
  }

  /** What a unit of signal adds to each node's force, by component, for fields in m/s. */
  private double[][] weights(Placed placed) {
    Vec3 at = placed.spot.reference();
    double[][] values = {ElementGeometry.values(discretization.basis(), at)};
    double scale = scale(placed);
    return switch (placed.source) {
      case Source.Pressure p ->
          new double[][] {combine(values, -4 * Math.PI * p.amplitude() * scale)};
      case Source.Force f when placed.wet -> {
        Vec3 force = f.force().times(-scale);
        yield new double[][] {combine(gradients(placed), force.x(), force.y(), force.z())};
      }
      case Source.Force f ->
          discretization.motion().stream()
              .map(c -> combine(values, f.force().get(c) * scale))
              .toArray(double[][]::new);
      case Source.Moment m -> {
        double[][] slopes = gradients(placed);
        double[][] byAxis = {
          combine(slopes, m.xx() * scale, m.xy() * scale, m.xz() * scale),
          combine(slopes, m.xy() * scale, m.yy() * scale, m.yz() * scale),
          combine(slopes, m.xz() * scale, m.yz() * scale, m.zz() * scale)
        };
        yield discretization.motion().stream().map(c -> byAxis[c]).toArray(double[][]::new);
      }
    };
  }

  /** From SI to the kernels' units. A fluid's sources inject volume, and so go over its density. */
  private double scale(Placed placed) {
    if (!placed.wet) {
      return discretization.step() / (discretization.density() * discretization.volume());
    }
    Material fluid =
        discretization.mesh().filling(placed.spot.element()).at(placed.source.position());
    return discretization.contact(fluid)
        * discretization.step()
        / (fluid.density()
            * discretization.length()
            * (discretization.basis().varies(1) ? discretization.length() : 1));
  }

  /**
   * About the most that a unit of signal adds to a field. It need only be right to a few powers of
   * 10.
   */
  private double size(Placed placed) {
    double strength =
        switch (placed.source) {
          case Source.Pressure p -> Math.abs(p.amplitude());
          case Source.Force f -> f.force().length() / (placed.wet ? discretization.length() : 1);
          case Source.Moment m ->
              (new Vec3(m.xx(), m.yy(), m.zz()).length()
                      + new Vec3(m.xy(), m.xz(), m.yz()).length())
                  / discretization.length();
        };
    return strength * scale(placed);
  }

  private double[][] gradients(Placed placed) {
    return discretization.geometry(placed.spot.element()).gradients(placed.spot.reference());
  }

  static double[] combine(double[][] rows, double... factors) {
    double[] sum = new double[rows[0].length];
    for (int r = 0; r < rows.length; r++) {
      for (int node = 0; node < sum.length; node++) {
        sum[node] += factors[r] * rows[r][node];
      }
    }
    return sum;
  }
}
