package org.stoneley.waves.internal.survey;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.segy.SurveyWriter;
import org.stoneley.propagation.Receiver;

/**
 * Gives each trace its signed offset and its common-midpoint (CDP) bin. Bins are centred on the
 * least midpoint and on whole steps from it, and are numbered from 1, with x fastest.
 *
 * @param size of a bin along x and y, in metres
 * @param midpoints the box of them all
 * @param lineAxis x or y, whichever the shots run along. Offsets have the sign of it
 */
public record Binning(List<Double> size, Bounds midpoints, int lineAxis, boolean flat) {
  /** A shorter part of a step along an axis is taken for a surveying error. */
  private static final double ASKEW = 0.2;

  /** In bins. It keeps a midpoint on the border of two from being sent either way by rounding. */
  private static final double SLACK = 1e-6;

  public Binning {
    if ((cell(0, midpoints.high(), midpoints, size) + 1.0)
            * (cell(1, midpoints.high(), midpoints, size) + 1.0)
        > Integer.MAX_VALUE) {
      throw new BadInputException(
          "Bins of %s m are too many for SEG-Y to number. Give [survey] a larger bin."
              .formatted(show(size.getFirst())));
    }
  }

  /**
   * Takes the size that was asked for, or if that is empty, half the spacing of the first shot's
   * receivers or of the shots, whichever is less.
   */
  public static Binning of(SurveyShots shots, List<Double> asked, boolean flat) {
    List<Vec3> centres = new ArrayList<>();
    SurveyShot first = shots.get(0);
    Bounds all = midpoints(first);
    for (int index = 0; index < shots.count(); index++) {
      SurveyShot shot = shots.get(index);
      centres.add(shot.centre());
      all = all.and(midpoints(shot));
    }
    List<Vec3> spread = first.shot().receivers().stream().map(Receiver::position).toList();
    double alongX = Math.min(spacing(spread, 0), spacing(centres, 0)) / 2;
    double alongY = Math.min(spacing(spread, 1), spacing(centres, 1)) / 2;
    double either = DoubleStream.of(alongX, alongY).filter(Double::isFinite).findFirst().orElse(1);
    List<Double> usual =
        DoubleStream.of(alongX, alongY).mapToObj(d -> Double.isFinite(d) ? d : either).toList();
    List<Vec3> line = centres.size() > 1 ? centres : spread;
    Vec3 step = line.get(Math.min(1, line.size() - 1)).minus(line.getFirst());
    return new Binning(
        asked.isEmpty() ? usual : asked,
        all,
        Math.abs(step.y()) > Math.abs(step.x()) ? 1 : 0,
        flat);
  }

  private static Bounds midpoints(SurveyShot shot) {
    Vec3 source = shot.centre();
    return Bounds.of(
        shot.shot().receivers().stream().map(r -> midpoint(source, r.position())).toList());
  }

  private static Vec3 midpoint(Vec3 source, Vec3 receiver) {
    return source.plus(receiver).times(0.5);
  }

  /** The median step along an axis from one point to the next. It is infinite if there is none. */
  private static double spacing(List<Vec3> points, int axis) {
    List<Vec3> steps =
        IntStream.range(1, points.size())
            .mapToObj(n -> points.get(n).minus(points.get(n - 1)))
            .toList();
    double usual = median(steps.stream().mapToDouble(Vec3::length).filter(step -> step > 0));
    return median(
        steps.stream()
            .mapToDouble(step -> Math.abs(step.get(axis)))
            .filter(along -> along > ASKEW * usual));
  }

  private static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted.length == 0 ? Double.POSITIVE_INFINITY : sorted[(sorted.length - 1) / 2];
  }

  SurveyWriter.Keys keys(int channel, Vec3 source, Vec3 receiver) {
    Vec3 apart = receiver.minus(source);
    double distance = StrictMath.hypot(apart.x(), apart.y());
    Vec3 middle = midpoint(source, receiver);
    int alongX = (int) cell(0, middle, midpoints, size);
    int alongY = (int) cell(1, middle, midpoints, size);
    int across = (int) cell(0, midpoints.high(), midpoints, size) + 1;
    return new SurveyWriter.Keys(
        channel,
        apart.get(lineAxis) < 0 ? -distance : distance,
        middle.x(),
        middle.y(),
        alongY * across + alongX + 1,
        flat ? 0 : alongY + 1,
        flat ? 0 : alongX + 1);
  }

  private static double cell(int axis, Vec3 point, Bounds all, List<Double> size) {
    return Math.floor((point.get(axis) - all.low().get(axis)) / size.get(axis) + 0.5 + SLACK);
  }
}
