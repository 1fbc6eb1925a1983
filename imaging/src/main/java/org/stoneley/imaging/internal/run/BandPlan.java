package org.stoneley.imaging.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.HostMemory;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.imaging.internal.data.BandShot;
import org.stoneley.imaging.internal.data.DataBand;
import org.stoneley.imaging.internal.data.DataSpectrum;
import org.stoneley.imaging.internal.data.LowPass;
import org.stoneley.imaging.internal.data.ShotRecord;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.signal.Series;
import org.stoneley.waves.AdjointSetup;

/**
 * The shots of one band, and the coarsest grid that serves them.
 *
 * @param shots by the index of their records. One with no trace left in this band is missing
 * @param atOnce how many of them a process runs at once
 * @param wavelength a typical one at the band's edge, in metres
 */
record BandPlan(
    DataBand band,
    SortedMap<Integer, BandShot> shots,
    AdjointSetup setup,
    int atOnce,
    double spacing,
    double wavelength) {
  private static final int ORDER = 8;

  /** What sizes the absorbing layers and the fit of Q. */
  private static final double TOLERANCE = 0.05;

  /** The grid serves the frequencies that hold this share of the band's energy. */
  private static final double SERVED = 0.995;

  /**
   * The points in the shortest wavelength of those: of a body wave, and where waves may be guided.
   */
  private static final double BODY_POINTS = 2.8;

  private static final double GUIDED_POINTS = 3.6;

  /**
   * In periods. Phase errors add up over a longer record, which takes more points, as the order
   * says.
   */
  private static final double SHORT_RECORD = 7;

  /** The fewest cells across the domain. */
  private static final int FEWEST_CELLS = 10;

  /** In cells: nearer to a source the grid's field is wrong, so traces there are left out. */
  private static final double NEAR_FIELD = 3;

  /**
   * What a plan is made from.
   *
   * @param pooled whether shots run on a pool's nodes, which have one processor each
   */
  record Resources(
      ImagingProblem problem,
      ImagingSettings settings,
      DataSpectrum spectrum,
      boolean pooled,
      int ranks) {}

  /**
   * @param slowest the least speed that the grid must serve
   * @param fineness how many times finer than that needs
   */
  static BandPlan of(
      Resources given,
      double edge,
      VelocityModel model,
      ModelBounds bounds,
      double slowest,
      double fineness) {
    Domain domain = given.problem.domain();
    LowPass filter = given.spectrum.filterUpTo(edge);
    var band = new DataBand(given.problem.data(), given.spectrum, filter);
    float[] vs = GridArrays.of(model, Property.VS);
    boolean guided =
        Series.peak(vs) > 0 && (domain.freeTop() || GridArrays.masked(vs, vs).count() < vs.length);
    double highest = given.spectrum.through(filter).quantile(SERVED);
    double periods = Math.max(1, highest * band.time().end() / SHORT_RECORD);
    double points = (guided ? GUIDED_POINTS : BODY_POINTS) * StrictMath.pow(periods, 1.0 / ORDER);
    double narrowest = domain.axes().stream().mapToDouble(domain::size).min().orElseThrow();
    double spacing =
        Math.min(slowest / (points * highest), narrowest / FEWEST_CELLS)
            / (fineness * given.settings.refinement);
    SortedMap<Integer, BandShot> shots = new TreeMap<>();
    List<ShotRecord> records = given.problem.data().shots();
    for (int n = 0; n < records.size(); n++) {
      int index = n;
      band.of(records.get(n), NEAR_FIELD * spacing).ifPresent(shot -> shots.put(index, shot));
    }
    if (shots.isEmpty()) {
      throw new BadInputException(
          "Up to %s Hz, no trace is %s m or more from its source and holds anything in the times that are used. Use higher frequencies, or a greater `refinement`."
              .formatted(show(edge), show(NEAR_FIELD * spacing, 3)));
    }
    AdjointSetup setup =
        AdjointSetup.of(
                model,
                new Acquisition(
                    domain, band.time(), shots.values().stream().map(BandShot::shot).toList()),
                bounds)
            .tolerance(TOLERANCE)
            .order(ORDER)
            .spacing(spacing)
            .backend(given.settings.backend);
    return shared(
        given, new BandPlan(band, shots, setup, 1, spacing, typicalSpeed(model, bounds) / edge));
  }

  /** As many shots run at once as there are threads for, and memory to keep all their frames. */
  private static BandPlan shared(Resources given, BandPlan plan) {
    ImagingSettings settings = given.settings;
    if (given.pooled) {
      AdjointSetup alone = plan.setup.threads(1);
      return plan.with(settings.memory > 0 ? alone.memory(settings.memory) : alone, 1);
    }
    int threads = settings.threads > 0 ? settings.threads : Launcher.processorsEach(given.ranks);
    long memory =
        settings.memory > 0
            ? settings.memory
            : HostMemory.availableBytes() / 2 / Launcher.sharingHost(given.ranks);
    AdjointSetup whole = plan.setup.memory(memory);
    int atOnce =
        Math.clamp(
            memory / whole.bytes(),
            1,
            Math.min(threads, Math.ceilDiv(plan.shots.size(), given.ranks)));
    return plan.with(whole.memory(memory / atOnce).threads(threads / atOnce), atOnce);
  }

  private BandPlan with(AdjointSetup other, int count) {
    return new BandPlan(band, shots, other, count, spacing, wavelength);
  }

  /** The least speed of any body wave. */
  static double slowest(VelocityModel model) {
    float[] vp = GridArrays.of(model, Property.VP);
    float[] vs = GridArrays.of(model, Property.VS);
    return IntStream.range(0, vp.length)
        .mapToDouble(n -> vs[n] > 0 ? vs[n] : vp[n])
        .min()
        .orElseThrow();
  }

  /** The median of the slowest speed that is sought. */
  private static double typicalSpeed(VelocityModel model, ModelBounds bounds) {
    Property speed = bounds.ranges().containsKey(Property.VS) ? Property.VS : Property.VP;
    return GridArrays.median(GridArrays.of(model, speed), GridArrays.changeable(model));
  }

  /** The grid, the memory and the storage of the forward field, on one line. */
  String describe() {
    Map<String, String> facts = setup.describe();
    return "%s, %s steps; %s; %s for each of %s shots at a time"
        .formatted(
            facts.get("grid"),
            String.valueOf(facts.get("steps")).split(" ", 2)[0],
            facts.get("forward field"),
            facts.get("memory"),
            atOnce);
  }
}
