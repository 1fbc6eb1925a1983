package org.stoneley.propagation.internal.kspace.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.physics.Injection;
import org.stoneley.propagation.internal.method.SignalTable;
import org.stoneley.propagation.internal.method.WeightAccumulator;

/**
 * A case's sources as injections. Those with one wavelet, such as the points of a bowl, are summed
 * into one mask. Each step takes the mean of a signal at its two ends, which has the spectrum cos(ω
 * dt/2) that the k-space scheme asks of a source.
 */
record PointSources(KSpacePlan plan) {
  /** Weights under this share of a mask's largest are dropped. */
  private static final double FAINT = 1e-6;

  private record Point(Vec3 position, double strength) {}

  List<Injection> injections() {
    List<Injection> injections = new ArrayList<>();
    GridPartition.AXES.forEach(axis -> injection(axis).ifPresent(injections::add));
    injection(null).ifPresent(injections::add);
    return injections;
  }

  private Optional<Injection> injection(@Nullable Axis velocity) {
    Map<Wavelet, List<Point>> groups = new LinkedHashMap<>();
    Domain domain = plan.frame().domain();
    for (Source source : plan.problem().sources()) {
      double strength = strength(source, velocity);
      if (strength != 0) {
        Vec3 at = source.position();
        List<Point> points = groups.computeIfAbsent(source.wavelet(), _ -> new ArrayList<>());
        points.add(new Point(at, strength));
        if (domain.freeTop()) {
          points.add(
              new Point(
                  new Vec3(at.x(), at.y(), 2 * domain.low().z() - at.z()),
                  velocity == Axis.Z ? strength : -strength));
        }
      }
    }
    return groups.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Injection(
                velocity,
                Injection.Mode.ADD,
                true,
                plan.steps(),
                box -> terms(groups, velocity, box)));
  }

  /** A force, or else the acceleration of a volume. */
  private double strength(Source source, @Nullable Axis velocity) {
    return switch (source) {
      case Source.Force force when velocity != null ->
          force.force().get(GridPartition.index(velocity));
      case Source.Pressure pressure when velocity == null ->
          4
              * Math.PI
              * pressure.amplitude()
              / plan.problem().model().at(source.position()).density();
      default -> 0;
    };
  }

  private Injection.Terms terms(
      Map<Wavelet, List<Point>> groups, @Nullable Axis velocity, Box own) {
    List<Scatter.Term> terms = new ArrayList<>();
    List<SignalTable.Signal> signals = new ArrayList<>();
    double step = plan.grid().step();
    // The signals are near 1, and the weights take their units.
    double unit =
        (velocity == null ? step * step : step) / StrictMath.pow(plan.frame().spacing(), 3);
    groups.forEach((wavelet, points) -> {
      int before = terms.size();
      mask(points, velocity, own, unit, signals.size(), terms);
      if (terms.size() > before) {
        signals.add(new SignalTable.Signal(wavelet, velocity == null ? -1 : 0));
      }
    });
    SignalTable table = new SignalTable(signals, plan.steps(), this::means, (_, _) -> 1);
    return new Injection.Terms(terms, signals.size(), table::row);
  }

  private double[] means(SignalTable.Signal signal) {
    double[] ends = signal(signal.wavelet(), signal.order() < 0);
    return IntStream.range(0, plan.steps())
        .mapToDouble(n -> (float) (ends[n] + ends[n + 1]) / 2)
        .toArray();
  }

  /** A wavelet at the velocity's times, or its integral in steps at the pressure's. */
  private double[] signal(Wavelet wavelet, boolean integrated) {
    double[] values = new double[plan.steps() + 1];
    int pieces =
        Math.clamp((long) Math.ceil(3 * wavelet.highestFrequency() * plan.grid().step()), 1, 64);
    double gauss = 0.5 / Math.sqrt(3);
    for (int n = 0; n < values.length; n++) {
      if (!integrated) {
        values[n] = wavelet.at(plan.time(n - 0.5));
      } else if (n > 0) {
        values[n] = values[n - 1];
        for (int i = 0; i < 2 * pieces; i++) {
          double within = (Math.floorDiv(i, 2) + 0.5 + (i % 2 == 0 ? -gauss : gauss)) / pieces;
          values[n] += wavelet.at(plan.time(n - 1 + within)) / (2 * pieces);
        }
      }
    }
    return values;
  }

  private void mask(
      List<Point> points,
      @Nullable Axis velocity,
      Box own,
      double unit,
      int signal,
      List<Scatter.Term> terms) {
    List<Gather.Patch> patches =
        points.stream()
            .map(point -> plan.sources().patch(0, plan.frame(), point.position, velocity, own))
            .toList();
    WeightAccumulator accumulator =
        new WeightAccumulator(
            patches.stream()
                .map(Gather.Patch::box)
                .filter(box -> box.points() > 0)
                .reduce(Box::hull)
                .orElse(Box.of(0, 0, 0)));
    for (int n = 0; n < points.size(); n++) {
      accumulator.add(patches.get(n), points.get(n).strength);
    }
    double faint =
        FAINT * points.stream().mapToDouble(point -> Math.abs(point.strength)).max().orElse(0);
    accumulator.forEach((i, j, k, _, weight) -> {
      if (Math.abs(weight) > faint) {
        terms.add(new Scatter.Term(i, j, k, signal, (float) (unit * weight)));
      }
    });
  }
}
