package org.stoneley.plot.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TracePosition;

/**
 * Finds the lines among the receivers of one shot and component, and what to draw each against.
 *
 * <p>Files record no lines, so they are found from the positions. Receivers that all lie on one
 * straight line make one, in any order. Otherwise they are taken in the order given, and a line
 * ends where the step to the next receiver turns away from the step before. That follows a line
 * over hills and round bends, and cuts a grid into its rows.
 */
final class ReceiverLines {
  /** The fewest receivers that make a line. */
  private static final int FEWEST = 3;

  /** The sharpest turn within a line, in radians. */
  private static final double TURN = Math.toRadians(40);

  /** A step so many times the one before is a gap in the line only if it goes straight on. */
  private static final double LONG_STEP = 2.5;

  private static final double STRAIGHT = Math.toRadians(3);

  /** A step with this much more depth than width goes down a well, and not over a hill. */
  private static final double STEEP = 2;

  private ReceiverLines() {}

  /** Whether every trace has a receiver's position in metres. */
  static boolean arePlaced(List<Trace> traces) {
    return traces.stream()
        .map(trace -> trace.header().receiver())
        .allMatch(at -> at != null && !at.geographic());
  }

  /** A gather for each line, and then one of the receivers that are in none. */
  static List<Gather> of(List<Trace> traces) {
    if (traces.size() < FEWEST || !arePlaced(traces)) {
      return List.of(Gather.numbered(traces));
    }
    if (isStraight(traces)) {
      Gather whole = along(traces);
      if (whole.isSpread()) {
        return List.of(whole);
      }
    }
    List<Gather> lines = new ArrayList<>();
    List<Trace> strays = new ArrayList<>();
    List<Vec3> points = traces.stream().map(ReceiverLines::receiver).toList();
    for (int from = 0, to; from < traces.size(); from = to) {
      to = end(points, from);
      if (to - from < FEWEST) {
        to = from + 1;
        strays.add(traces.get(from));
      } else {
        lines.add(line(traces.subList(from, to)));
      }
    }
    // Scattered receivers fall in line here and there by chance.
    if (strays.size() > traces.size() / 2) {
      return List.of(scattered(traces));
    }
    if (!strays.isEmpty()) {
      lines.add(Gather.numbered(strays));
    }
    return lines;
  }

  /** The index after the last point of the line that starts at one. */
  private static int end(List<Vec3> points, int from) {
    int to = from + 2;
    while (to < points.size() && continues(points, to)) {
      to++;
    }
    // The start of the next line may happen to lie ahead of this one.
    boolean borrowed = to + 1 < points.size() && bend(points, to + 1) < bend(points, to - 1) - 1e-6;
    // So may this one lie ahead of a lone receiver.
    boolean lone = to - from > FEWEST && isJump(step(points, from + 2), step(points, from + 1));
    return lone ? from + 1 : Math.min(borrowed ? to - 1 : to, points.size());
  }

  private static boolean continues(List<Vec3> points, int next) {
    Vec3 before = step(points, next - 1);
    Vec3 step = step(points, next);
    return turn(before, step) <= TURN && !isJump(before, step);
  }

  private static boolean isJump(Vec3 before, Vec3 step) {
    return step.length() > LONG_STEP * before.length() && turn(before, step) > STRAIGHT;
  }

  /** How unlike the two steps that lead to a point are: 0 if equal, and 1 at most. */
  private static double bend(List<Vec3> points, int last) {
    if (last < 2) {
      return 0;
    }
    Vec3 before = step(points, last - 1);
    Vec3 step = step(points, last);
    return step.minus(before).length() / (step.length() + before.length());
  }

  /** The angle on the map, or in space where a step is steep. */
  private static double turn(Vec3 a, Vec3 b) {
    return isSteep(a) || isSteep(b) ? angle(a, b) : angle(flat(a), flat(b));
  }

  /** A step of no length turns as far as any can. */
  private static double angle(Vec3 a, Vec3 b) {
    double lengths = a.length() * b.length();
    return lengths > 0 ? Math.acos(Math.clamp(a.dot(b) / lengths, -1, 1)) : Math.PI;
  }

  private static boolean isSteep(Vec3 step) {
    return Math.abs(step.z()) > STEEP * flat(step).length();
  }

  /** Whether none is off the line between the ends by a tenth of their mean spacing. */
  private static boolean isStraight(List<Trace> traces) {
    Vec3 start = receiver(traces.getFirst());
    Vec3 chord = chord(traces);
    double length = chord.length();
    return length > 0
        && traces.stream()
            .map(trace -> receiver(trace).minus(start))
            .allMatch(to ->
                to.minus(chord.times(to.dot(chord) / (length * length))).length()
                    <= 0.1 * length / traces.size());
  }

  /** Between the two receivers that are furthest apart, if they are on a line. */
  private static Vec3 chord(List<Trace> traces) {
    Vec3 end = furthest(traces, receiver(traces.getFirst()));
    return end.minus(furthest(traces, end));
  }

  private static Vec3 furthest(List<Trace> traces, Vec3 from) {
    return traces.stream()
        .map(ReceiverLines::receiver)
        .max(Comparator.comparingDouble(at -> at.minus(from).length()))
        .orElseThrow();
  }

  /** A line that doubles back, as a ring does, is drawn against the length of its path. */
  private static Gather line(List<Trace> traces) {
    Gather direct = along(traces);
    if (direct.isSpread()
        && (direct.traces().equals(traces) || direct.traces().equals(traces.reversed()))) {
      return direct;
    }
    double[] path = new double[traces.size()];
    for (int t = 1; t < path.length; t++) {
      path[t] = path[t - 1] + receiver(traces.get(t)).minus(receiver(traces.get(t - 1))).length();
    }
    return new Gather(traces, "distance along the line (m)", path);
  }

  /**
   * Against depth if the line is deeper than it is long. Otherwise against the offset along it,
   * which is positive towards greater x, or y if the line runs more that way.
   */
  private static Gather along(List<Trace> traces) {
    Vec3 chord = chord(traces);
    Vec3 level = flat(chord);
    if (Math.abs(chord.z()) > level.length()) {
      return Gather.of(
          traces, "depth (m)", traces.stream().mapToDouble(t -> receiver(t).z()).toArray());
    }
    boolean inX = Math.abs(level.x()) >= Math.abs(level.y());
    TracePosition source = traces.getFirst().header().source();
    if (source == null) {
      return Gather.of(
          traces,
          inX ? "x (m)" : "y (m)",
          traces.stream()
              .map(ReceiverLines::receiver)
              .mapToDouble(at -> inX ? at.x() : at.y())
              .toArray());
    }
    Vec3 unit = level.times(Math.signum(inX ? level.x() : level.y()) / level.length());
    List<Vec3> offsets = traces.stream().map(t -> flat(receiver(t).minus(vector(source)))).toList();
    double aside =
        Math.abs(
            offsets.stream()
                .mapToDouble(to -> to.y() * unit.x() - to.x() * unit.y())
                .average()
                .orElseThrow());
    return Gather.of(
        traces,
        aside > level.length() / 100
            ? "inline offset (m), " + Numbers.show(aside, 3) + " m aside"
            : "offset (m)",
        offsets.stream().mapToDouble(unit::dot).toArray());
  }

  private static Gather scattered(List<Trace> traces) {
    TracePosition source = traces.getFirst().header().source();
    if (source == null) {
      return Gather.numbered(traces);
    }
    Gather byOffset =
        Gather.of(
            traces,
            "offset (m), in any direction",
            traces.stream()
                .mapToDouble(t -> flat(receiver(t).minus(vector(source))).length())
                .toArray());
    return byOffset.isSpread() ? byOffset : Gather.numbered(traces);
  }

  private static Vec3 step(List<Vec3> points, int to) {
    return points.get(to).minus(points.get(to - 1));
  }

  private static Vec3 flat(Vec3 v) {
    return new Vec3(v.x(), v.y(), 0);
  }

  private static Vec3 receiver(Trace trace) {
    return vector(Objects.requireNonNull(trace.header().receiver()));
  }

  private static Vec3 vector(TracePosition at) {
    return new Vec3(at.x(), at.y(), at.z());
  }
}
