package org.stoneley.propagation.internal.problem;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;

/**
 * Distributed acoustic sensing (DAS) for every method. The strain rate along a straight piece of
 * fibre with direction t integrates to {@code t·(v(end) - v(start))}. So a channel is a sum of
 * velocities at the ends and bends of its gauge, over the gauge's length.
 *
 * <p>Methods see only point receivers: the case's own, and then probes of velocity at those places.
 */
public final class Fibres {
  private Fibres() {}

  /** Where the wavefield is sampled for a receiver. */
  public static List<Vec3> sampled(Receiver receiver) {
    return receiver.gauge().isEmpty() ? List.of(receiver.position()) : receiver.gauge();
  }

  /** The problem that a method solves. */
  public static Problem probed(Problem problem) {
    Envelope envelope = problem.envelope();
    if (envelope == null) {
      return problem.withReceivers(probed(problem.receivers()));
    }
    List<Shot> shots = envelope.shots().stream().map(Fibres::probed).toList();
    return shots.equals(envelope.shots())
        ? problem
        : problem.serving(new Envelope(shots, envelope.bounds()));
  }

  public static Shot probed(Shot shot) {
    return new Shot(shot.sources(), probed(shot.receivers()));
  }

  private static List<Receiver> probed(List<Receiver> receivers) {
    List<Receiver> probes = List.copyOf(probes(receivers).values());
    // Strain rate has the band of acceleration, and planners take the band from what is recorded.
    Stream<Receiver> forBand =
        probes.stream()
            .limit(1)
            .map(first ->
                new Receiver(first.name() + "'", first.position(), Recording.ACCELERATION));
    return Stream.of(receivers.stream().filter(r -> r.gauge().isEmpty()), probes.stream(), forBand)
        .flatMap(some -> some)
        .toList();
  }

  /** By place, since neighbouring gauges often share an end. */
  private static Map<Vec3, Receiver> probes(List<Receiver> receivers) {
    Map<Vec3, Receiver> probes = new LinkedHashMap<>();
    for (Receiver channel : receivers) {
      for (Vec3 place : channel.gauge()) {
        probes.putIfAbsent(
            place,
            new Receiver(
                "%.70s, gauge point %s".formatted(channel.name(), probes.size() + 1),
                place,
                Recording.VELOCITY));
      }
    }
    return probes;
  }

  /** A problem's traces, from those of its {@link #probed} form. */
  public static float[][] traces(Problem problem, float[][] probed) {
    List<Integer> axes = problem.motionAxes();
    List<Receiver> points = problem.receivers().stream().filter(r -> r.gauge().isEmpty()).toList();
    int next = points.stream().mapToInt(r -> r.recording().components(axes).size()).sum();
    Map<Vec3, List<float[]>> velocities = new LinkedHashMap<>();
    for (Vec3 place : probes(problem.receivers()).keySet()) {
      velocities.put(
          place, IntStream.range(next, next + axes.size()).mapToObj(r -> probed[r]).toList());
      next += axes.size();
    }
    List<float[]> traces = new ArrayList<>();
    int row = 0;
    for (Receiver receiver : problem.receivers()) {
      if (receiver.gauge().isEmpty()) {
        for (int c = 0; c < receiver.recording().components(axes).size(); c++) {
          traces.add(probed[row++]);
        }
      } else {
        traces.add(strainRate(receiver.gauge(), axes, velocities, probed[0].length));
      }
    }
    return traces.toArray(float[][]::new);
  }

  private static float[] strainRate(
      List<Vec3> gauge, List<Integer> axes, Map<Vec3, List<float[]>> velocities, int samples) {
    double[] sum = new double[samples];
    double length = 0;
    for (int n = 1; n < gauge.size(); n++) {
      Vec3 piece = gauge.get(n).minus(gauge.get(n - 1));
      length += piece.length();
      for (int c = 0; c < axes.size() && piece.length() > 0; c++) {
        double along = piece.unit().get(axes.get(c));
        float[] start = requireNonNull(velocities.get(gauge.get(n - 1))).get(c);
        float[] end = requireNonNull(velocities.get(gauge.get(n))).get(c);
        for (int i = 0; i < samples; i++) {
          sum[i] += along * ((double) end[i] - start[i]);
        }
      }
    }
    float[] rate = new float[samples];
    for (int i = 0; i < samples; i++) {
      rate[i] = (float) (sum[i] / length);
    }
    return rate;
  }
}
