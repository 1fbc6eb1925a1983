package org.stoneley.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.signal.internal.sets.Regularity;
import org.stoneley.signal.internal.sets.SpectralFilter;

/**
 * A 3D f-k filter that passes a fan of apparent velocities, {@code f / |k|}, in every azimuth. Its
 * gain is a half at each limit, and moves as a raised cosine across the taper. It has no phase.
 * Each setting returns a changed copy.
 *
 * <pre>{@code
 * try (DataSet data = DataSet.open(Communicator.alone(), Path.of("f3.js"))) {
 *   FanFilter.between(2500, Double.POSITIVE_INFINITY).run(data, Destination.of(out));
 * }
 * }</pre>
 */
public final class FanFilter {
  /** The speed of sound in water in m/s, and the usual slowest: nothing slower is a reflection. */
  public static final double WATER = 1500;

  /** A limit under this was probably meant in km/s. */
  private static final double IMPLAUSIBLE = 20;

  private final double slowest;
  private final double fastest;
  private final double taper;
  private final boolean rejects;
  private final List<Double> spacing;

  private FanFilter(
      double slowest, double fastest, double taper, boolean rejects, List<Double> spacing) {
    this.slowest = slowest;
    this.fastest = fastest;
    this.taper = taper;
    this.rejects = rejects;
    this.spacing = spacing;
  }

  /** Passes velocities between two, in m/s. The first may be 0, and the second infinite. */
  public static FanFilter between(double slowest, double fastest) {
    if (!(slowest >= 0 && fastest > slowest)) {
      throw new BadInputException(
          "A fan needs a least velocity of 0 or more and a greater greatest one, not %s and %s m/s."
              .formatted(Numbers.number(slowest), Numbers.number(fastest)));
    }
    return new FanFilter(slowest, fastest, 0.15, false, List.of());
  }

  /** How far the taper reaches to each side of a limit, as a fraction of it. Default: 0.15. */
  public FanFilter taper(double fraction) {
    if (!(fraction >= 0 && fraction < 1)) {
      throw new BadInputException(
          "The taper must be at least 0 and under 1, not " + Numbers.number(fraction) + ".");
    }
    return new FanFilter(slowest, fastest, fraction, rejects, spacing);
  }

  /** Removes the fan, and keeps the rest. */
  public FanFilter reject(boolean inverted) {
    return new FanFilter(slowest, fastest, taper, inverted, spacing);
  }

  /**
   * Gives the metres between traces and between frames, in place of the data set's own. With just
   * the first, each frame is filtered alone, in 2D.
   */
  public FanFilter spacing(double... metres) {
    if (metres.length < 1
        || metres.length > 2
        || !Arrays.stream(metres).allMatch(h -> h > 0 && Double.isFinite(h))) {
      throw new BadInputException(
          "The spacing is one or two positive lengths, such as 25 or 25,12.5.");
    }
    return new FanFilter(slowest, fastest, taper, rejects, Arrays.stream(metres).boxed().toList());
  }

  /**
   * Filters each volume, which must fit in the ranks' memory about three times over. Collective.
   */
  public void run(DataSet data, Destination to) {
    List<Dimension> axes = data.axes().stream().limit(3).map(axis -> axis.dimension).toList();
    double interval = axes.getFirst().delta() * axes.getFirst().seconds();
    if (!(interval > 0)) {
      throw new BadInputException(
          "%s: its samples are %s %s apart. An f-k filter needs an interval of time."
              .formatted(
                  data.source.path(),
                  Numbers.number(axes.getFirst().delta()),
                  axes.getFirst().unit()));
    }
    double[] steps = {
      interval, metres(data, axes, 1), spacing.size() == 1 ? 0 : metres(data, axes, 2)
    };
    // With no spacing given, a set of one frame is a 2D line.
    Regularity.require(
        data.ranks, data.source, data.framework, spacing.size() == 2 || steps[2] > 0);
    var filter =
        new SpectralFilter(
            data.ranks,
            data.source.path(),
            axes.stream().mapToLong(Dimension::length).toArray(),
            steps);
    data.processVolumes(to, volume -> filter.apply(volume, this::gain));
    if (data.ranks.rank() == 0) {
      doubts(data.axes()).forEach(to.target.listener()::warning);
    }
  }

  private List<String> doubts(List<GridAxis> axes) {
    List<String> doubts = new ArrayList<>();
    int given = spacing.size();
    for (GridAxis axis : axes.subList(1, given == 1 ? 2 : 3)) {
      if (axis.length() > 1 && Regularity.isCounted(axis.name())) {
        doubts.add(
            "no header gives places along %s, so the stored order was taken as evenly spaced. If it is not, sort by the headers that give them."
                .formatted(axis.name()));
      }
    }
    if (given == 2 && axes.get(2).length() == 1) {
      doubts.add(
          "DY was not used, as a volume has one frame. If the set is 3D, sort it by the headers that hold its lines.");
    }
    if ((slowest > 0 && slowest < IMPLAUSIBLE) || fastest < IMPLAUSIBLE) {
      doubts.add("velocities are in m/s. If these are in km/s, multiply them by 1000.");
    }
    return doubts;
  }

  private double metres(DataSet data, List<Dimension> axes, int axis) {
    Dimension along = axes.get(axis);
    double metres =
        spacing.isEmpty() ? Math.abs(along.delta()) * along.metres() : spacing.get(axis - 1);
    if (along.length() > 1 && !(metres > 0)) {
      throw new BadInputException(
          "%s gives no distance along its axis %s. Give the metres between traces and between frames with `spacing = DX,DY`, or `spacing = DX` to filter each frame alone."
              .formatted(data.source.path(), along.label()));
    }
    return along.length() > 1 ? metres : 0;
  }

  private double gain(double frequency, double wavenumber) {
    double velocity = wavenumber == 0 ? Double.MAX_VALUE : frequency / wavenumber;
    double passed = above(velocity, slowest) * (1 - above(velocity, fastest));
    return rejects ? 1 - passed : passed;
  }

  private double above(double velocity, double limit) {
    if (velocity >= limit * (1 + taper)) {
      return 1;
    }
    return velocity <= limit * (1 - taper)
        ? 0
        : 0.5 + 0.5 * StrictMath.sin(Math.PI / 2 * (velocity / limit - 1) / taper);
  }
}
