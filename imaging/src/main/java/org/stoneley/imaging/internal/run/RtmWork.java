package org.stoneley.imaging.internal.run;

import static org.stoneley.base.internal.Numbers.show;
import static org.stoneley.imaging.internal.model.GridArrays.dot;
import static org.stoneley.imaging.internal.model.GridArrays.plus;
import static org.stoneley.imaging.internal.model.GridArrays.times;

import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.imaging.internal.data.BandShot;
import org.stoneley.imaging.internal.data.DataSpectrum;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.imaging.internal.model.GridSmoothing;
import org.stoneley.imaging.internal.model.Reflectivity;
import org.stoneley.imaging.internal.shots.ShotExecutor;
import org.stoneley.imaging.internal.shots.ShotTask;
import org.stoneley.propagation.internal.signal.Series;

/**
 * A reverse-time migration. Its first pass over the shots applies the adjoint of the Born operator
 * to the reflections, and that over the illumination is the relative change of vp which makes the
 * image. Each further pass is an iteration of conjugate gradients towards the change whose Born
 * data fit best.
 */
public final class RtmWork implements ImagingWork {
  /** An estimated wavelet is believed if the nearest traces correlate so well with the data. */
  private static final double EXPLAINED = 0.5;

  /** A reflector's wavenumber is twice its waves', so the grid is finer than those alone need. */
  private static final double FINENESS = 1.3;

  /** The model's smoothing, in typical wavelengths. It leaves a twentieth of a reflection. */
  private static final double MODEL_SMOOTHING = 0.2;

  /** The illumination's smoothing in those. */
  private static final double LIGHT_SMOOTHING = 0.25;

  private final ImagingProblem problem;
  private final ImagingSettings settings;
  private final BandPlan.Resources resources;
  private final double edge;
  private final double wavelength;
  private final double smoothing;
  private final VelocityModel model;
  private final float[] vp;
  private final Reflectivity reflectivity;
  private @Nullable BandPlan planned;

  public RtmWork(ImagingProblem problem, ImagingSettings settings, boolean pooled, int ranks) {
    this.problem = problem;
    this.settings = settings;
    DataSpectrum spectrum = problem.spectrum();
    resources = new BandPlan.Resources(problem, settings, spectrum, pooled, ranks);
    edge = settings.maxFrequency > 0 ? settings.maxFrequency : problem.highestFrequency(spectrum);
    problem.requireUsable("max_frequency", edge);
    float[] unknown =
        times(
            GridArrays.changeable(problem.model()),
            problem.grid().sample(at -> at.z() >= settings.fixedAbove ? 1 : 0));
    reflectivity = Reflectivity.of(problem.grid(), problem.domain(), unknown);
    if (Series.peak(reflectivity.interior()) == 0) {
      throw new BadValueException(
          "model",
          "no sample of its grid lies inside the domain's edges and under fixed_above. Give a finer grid, or a lesser depth.");
    }
    wavelength =
        GridArrays.median(GridArrays.of(problem.model(), Property.VP), reflectivity.interior())
            / spectrum.through(spectrum.filterUpTo(edge)).median();
    smoothing = Objects.requireNonNullElse(settings.modelSmoothing, MODEL_SMOOTHING * wavelength);
    model = smoothed(problem.model(), unknown);
    vp = GridArrays.of(model, Property.VP);
  }

  /**
   * A model's own reflectors would be subtracted with the direct wave. Slownesses keep the travel
   * times.
   */
  private VelocityModel smoothed(VelocityModel given, float[] mask) {
    var filter = new GridSmoothing(problem.grid(), smoothing, smoothing);
    VelocityModel.Builder smooth = given.toBuilder();
    for (Property property : List.of(Property.VP, Property.VS, Property.DENSITY)) {
      float[] values = GridArrays.of(given, property);
      DoubleSummaryStatistics range = GridArrays.masked(values, mask).summaryStatistics();
      if (smoothing > 0 && range.getMin() < range.getMax()) {
        float[] inverse = filter.mean(GridArrays.of(values.length, n -> 1 / values[n]), mask);
        smooth.set(
            property, GridArrays.of(values.length, n -> mask[n] == 0 ? values[n] : 1 / inverse[n]));
      }
    }
    return smooth.build();
  }

  @Override
  public String choices() {
    return List.of(
            "rtm",
            edge,
            smoothing,
            settings.fixedAbove,
            settings.leastSquaresIterations,
            settings.refinement)
        .toString();
  }

  @Override
  public SequencedMap<String, String> plan() {
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("smoothing", "the model, by " + show(smoothing, 3) + " m");
    facts.put("least squares", settings.leastSquaresIterations + " iterations");
    facts.put("up to " + show(edge) + " Hz", bandPlan().describe());
    return facts;
  }

  @Override
  public void requireAble() {
    var _ = bandPlan().describe();
  }

  private BandPlan bandPlan() {
    if (planned == null) {
      DoubleSummaryStatistics range =
          GridArrays.masked(vp, GridArrays.changeable(model)).summaryStatistics();
      planned =
          BandPlan.of(
              resources,
              edge,
              model,
              ModelBounds.of(Property.VP, range.getMin(), range.getMax()),
              BandPlan.slowest(model),
              FINENESS);
    }
    return planned;
  }

  @Override
  public ImagingState run(
      ShotExecutor executor, Optional<ImagingState> from, Consumer<ImagingState> save) {
    if (from.isPresent() && from.get().values(RtmRecord.class).finished()) {
      return from.get();
    }
    BandPlan plan = bandPlan();
    settings.listener.notice("Up to " + show(edge) + " Hz: " + plan.describe() + ".");
    executor.use(plan.setup(), plan.atOnce());
    ImagingState state =
        from.orElseGet(() ->
            ImagingState.of(
                new RtmRecord(
                    polarity(executor, plan), edge, plan.spacing(), 0, 0, List.of(), false),
                Map.of()));
    while (state.values(RtmRecord.class).residuals().size() <= settings.leastSquaresIterations) {
      state = iterate(pass(executor, state, save));
    }
    RtmRecord last = state.values(RtmRecord.class);
    float[] change = state.array(settings.leastSquaresIterations == 0 ? "direction" : "change");
    state =
        ImagingState.of(
            new RtmRecord(last.polarity(), edge, last.spacing(), 0, 0, last.residuals(), true),
            Map.of(
                "image",
                reflectivity.image(change, plan.spacing(), wavelength),
                "illumination",
                state.array("illumination")));
    save.accept(state);
    return state;
  }

  /** Sums the shots that the present pass still lacks, and saves after each. */
  private ImagingState pass(ShotExecutor executor, ImagingState from, Consumer<ImagingState> save) {
    RtmRecord begun = from.values(RtmRecord.class);
    int pass = begun.residuals().size();
    float[] change = pass == 0 ? new float[0] : times(vp, from.array("direction"));
    Collection<BandShot> shots = bandPlan().shots().values();
    if (begun.shots() > 0) {
      settings.listener.notice(
          "Going on after shot %s of %s.".formatted(begun.shots(), shots.size()));
    }
    List<ShotTask<ShotSums>> tasks =
        shots.stream()
            .skip(begun.shots())
            .<ShotTask<ShotSums>>map(shot -> new ShotMigration(shot, begun.polarity(), change))
            .toList();
    ImagingState[] state = {from};
    executor.run(
        model,
        tasks,
        (own, index) -> {
          state[0] = added(state[0], own);
          save.accept(state[0]);
          settings.listener.progress(
              pass == 0 ? "migrating" : "iteration " + pass,
              begun.shots() + index + 1L,
              shots.size());
        });
    return state[0];
  }

  private static ImagingState added(ImagingState state, ShotSums own) {
    RtmRecord record = state.values(RtmRecord.class);
    Map<String, float[]> arrays = new HashMap<>(state.arrays());
    arrays.merge("sum", own.gradient(), (a, b) -> plus(a, 1, b));
    if (own.illumination().length > 0) {
      arrays.merge("light", own.illumination(), (a, b) -> plus(a, 1, b));
    }
    return ImagingState.of(
        new RtmRecord(
            record.polarity(),
            record.frequency(),
            record.spacing(),
            record.shots() + 1,
            record.value() + own.value(),
            record.residuals(),
            false),
        arrays);
  }

  /** Takes a whole pass's sum into the conjugate gradients. */
  private ImagingState iterate(ImagingState state) {
    RtmRecord record = state.values(RtmRecord.class);
    Map<String, float[]> arrays = new HashMap<>(state.arrays());
    arrays.keySet().removeAll(Set.of("sum", "light"));
    float[] sum = times(reflectivity.interior(), times(vp, state.array("sum")));
    List<Double> residuals = new ArrayList<>(record.residuals());
    if (residuals.isEmpty()) {
      float[] light = times(reflectivity.interior(), times(vp, times(vp, state.array("light"))));
      double length = LIGHT_SMOOTHING * wavelength;
      arrays.put(
          "illumination",
          new GridSmoothing(problem.grid(), length, length).mean(light, reflectivity.interior()));
      arrays.put("residual", sum);
      arrays.put("direction", compensated(sum, Objects.requireNonNull(arrays.get("illumination"))));
      arrays.put("change", new float[sum.length]);
      residuals.add(record.value());
    } else {
      float[] light = state.array("illumination");
      float[] residual = state.array("residual");
      float[] direction = state.array("direction");
      double before = dot(residual, compensated(residual, light));
      double step = record.value() > 0 ? before / record.value() : 0;
      float[] left = plus(residual, -step, sum);
      float[] steepest = compensated(left, light);
      arrays.put("change", plus(state.array("change"), step, direction));
      arrays.put("residual", left);
      arrays.put(
          "direction", plus(steepest, before > 0 ? dot(left, steepest) / before : 0, direction));
      residuals.add(residuals.getLast() - step * before);
    }
    return ImagingState.of(
        new RtmRecord(record.polarity(), edge, record.spacing(), 0, 0, residuals, false), arrays);
  }

  private float[] compensated(float[] values, float[] light) {
    double typical =
        Math.max(GridArrays.median(light, reflectivity.interior()), 1e-6 * Series.peak(light));
    return GridArrays.of(
        values.length,
        n ->
            typical == 0
                ? 0
                : values[n] / StrictMath.pow(light[n] / typical + BandCost.DIM, BandCost.POWER));
  }

  /** A smooth model predicts the direct wave alone, so only that can give a wavelet. */
  private int polarity(ShotExecutor executor, BandPlan plan) {
    StartingFit fit = StartingFit.of(executor, model, plan, settings.listener);
    if (problem.data().estimatesWavelet() && fit.nearCorrelation() < EXPLAINED) {
      throw new BadInputException(
          "No wavelet makes the direct wave match the nearest traces, as when it has been muted. Give the wavelet, or data that hold the direct wave.");
    }
    return fit.polarity();
  }
}
