package org.stoneley.imaging.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.imaging.internal.data.DataSpectrum;
import org.stoneley.imaging.internal.misfit.ShotMisfit;
import org.stoneley.imaging.internal.misfit.TraceMisfit;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.imaging.internal.model.GridSmoothing;
import org.stoneley.imaging.internal.model.ModelSpace;
import org.stoneley.imaging.internal.model.TotalVariation;
import org.stoneley.imaging.internal.run.FwiRecord.BandHistory;
import org.stoneley.imaging.internal.shots.ShotExecutor;

/** A full-waveform inversion, from its lowest band to its highest. */
public final class FwiWork implements ImagingWork {
  /** One shot in so many is held back, if there are at least so many. */
  private static final int HELD_BACK_ONE_IN = 8;

  private static final int FEWEST_TO_HOLD_BACK = 4;

  /** The starting model skips cycles if over this share of the traces are half a period off. */
  private static final double SKIPPING = 0.15;

  /**
   * The preconditioner's smoothing, in typical wavelengths at the band's edge: level, and vertical.
   */
  private static final List<Double> SMOOTHING = List.of(0.07, 0.03);

  /** That on land. Surface waves rule there, and they resolve far less than reflections do. */
  private static final List<Double> LAND_SMOOTHING = List.of(0.6, 0.1);

  private final ImagingProblem problem;
  private final ImagingSettings settings;
  private final BandPlan.Resources resources;
  private final FwiBounds bounds;
  private final List<Double> edges;
  private final SortedSet<Integer> heldBack = new TreeSet<>();

  public FwiWork(ImagingProblem problem, ImagingSettings settings, boolean pooled, int ranks) {
    this.problem = problem;
    this.settings = settings;
    bounds = FwiBounds.of(problem, settings);
    DataSpectrum spectrum = problem.spectrum();
    resources = new BandPlan.Resources(problem, settings, spectrum, pooled, ranks);
    settings.bands.forEach(edge -> problem.requireUsable("bands", edge));
    edges = settings.bands.isEmpty() ? problem.bands(spectrum) : settings.bands;
    int shots = problem.data().shots().size();
    int held =
        Objects.requireNonNullElse(
            settings.holdBack,
            shots < FEWEST_TO_HOLD_BACK ? 0 : Math.max(1, shots / HELD_BACK_ONE_IN));
    if (held >= shots) {
      throw new BadValueException(
          "hold_back",
          "found %s, and there are %s shots. Leave one or more to use.".formatted(held, shots));
    }
    for (int n = 0; n < held; n++) {
      heldBack.add((int) ((2L * n + 1) * shots / (2L * held)));
    }
  }

  /** Those that an inversion with these settings finds, in their order. */
  public static List<Property> parameters(ImagingProblem problem, ImagingSettings settings) {
    return FwiBounds.of(problem, settings).parameters();
  }

  private List<Property> parameters() {
    return bounds.parameters();
  }

  @Override
  public String choices() {
    return Arrays.asList(
            "fwi",
            new TreeMap<>(bounds.whole().ranges()),
            settings.fixedAbove,
            edges,
            settings.iterations,
            settings.misfit,
            heldBack,
            settings.smoothing,
            settings.totalVariation,
            settings.refinement)
        .toString();
  }

  @Override
  public SequencedMap<String, String> plan() {
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    for (Property property : parameters()) {
      ModelBounds.Interval range = Objects.requireNonNull(bounds.whole().ranges().get(property));
      facts.put(
          property.toString(),
          "within %s to %s".formatted(show(range.low(), 5), show(range.high(), 5)));
    }
    facts.put("misfit", usualMisfit().toString());
    facts.put("held back", heldBack.size() + " of the shots");
    facts.put("iterations", "at most " + settings.iterations + " in each band");
    for (double edge : edges) {
      facts.put("up to " + show(edge) + " Hz", planOf(edge, problem.model()).describe());
    }
    return facts;
  }

  @Override
  public void requireAble() {
    var _ = planOf(edges.getLast(), problem.model()).describe();
  }

  private TraceMisfit usualMisfit() {
    return Objects.requireNonNullElse(settings.misfit, TraceMisfit.LEAST_SQUARES);
  }

  private BandPlan planOf(double edge, VelocityModel model) {
    return BandPlan.of(resources, edge, model, bounds.around(model), bounds.slowest(model), 1);
  }

  @Override
  public ImagingState run(
      ShotExecutor executor, Optional<ImagingState> from, Consumer<ImagingState> save) {
    ImagingState state = from.orElseGet(() -> ImagingState.of(begin(executor), Map.of()));
    List<BandHistory> bands = state.values(FwiRecord.class).bands();
    for (int band = 0; band < bands.size(); band++) {
      if (bands.get(band).ending().isEmpty()) {
        state = invert(executor, state, band, save);
      }
    }
    return state;
  }

  /** Tries the starting model in the lowest band, and so lists the bands with their misfits. */
  private FwiRecord begin(ShotExecutor executor) {
    BandPlan plan = planOf(edges.getFirst(), problem.model());
    executor.use(plan.setup(), plan.atOnce());
    StartingFit fit = StartingFit.of(executor, problem.model(), plan, settings.listener);
    List<BandHistory> bands = new ArrayList<>();
    if (fit.skipped() > SKIPPING && usualMisfit() != TraceMisfit.ADAPTIVE) {
      settings.listener.warning(
          "Up to %s Hz, the starting model puts %s%% of the traces over half a cycle off. So the inversion starts with the adaptive misfit, which skips no cycle."
              .formatted(show(edges.getFirst()), Math.round(100 * fit.skipped())));
      bands.add(new BandHistory(edges.getFirst(), TraceMisfit.ADAPTIVE));
    }
    edges.forEach(edge -> bands.add(new BandHistory(edge, usualMisfit())));
    return new FwiRecord(fit.polarity(), fit.skipped(), bands, null);
  }

  private ImagingState invert(
      ShotExecutor executor, ImagingState state, int band, Consumer<ImagingState> save) {
    FwiRecord record = state.values(FwiRecord.class);
    BandHistory history = record.bands().get(band);
    Map<String, float[]> kept = new HashMap<>(state.arrays());
    kept.keySet().removeIf(name -> !name.startsWith("band"));
    VelocityModel base = FwiRecord.modelAfter(band - 1, problem.model(), kept);
    BandPlan plan = planOf(history.frequency(), base);
    String name =
        "Band %s of %s, up to %s Hz"
            .formatted(band + 1, record.bands().size(), show(history.frequency()));
    settings.listener.notice(
        name
            + (history.used().isEmpty() ? "" : ", after iteration " + (history.used().size() - 1))
            + ": "
            + plan.describe()
            + ".");
    executor.use(plan.setup(), plan.atOnce());
    var space = new ModelSpace(base, bounds.around(base), bounds.free());
    BandCost cost = cost(executor, plan, space, history.misfit(), record.polarity());
    BandSearch search =
        history.used().isEmpty()
            ? new BandSearch(
                cost,
                space.size(),
                new BandHistory(
                    history.frequency(),
                    history.misfit(),
                    plan.spacing(),
                    List.of(),
                    List.of(),
                    ""))
            : new BandSearch(cost, history, state);
    while (search.history().ending().isEmpty()) {
      Map<String, float[]> arrays = search.arrays();
      arrays.putAll(kept);
      save.accept(ImagingState.of(record.with(band, search.history()), arrays));
      settings.listener.progress(
          "band " + (band + 1), search.history().used().size() - 1, settings.iterations);
      search
          .advance(settings.iterations)
          .ifPresent(cause ->
              settings.listener.warning(
                  name
                      + ": the line search failed, because "
                      + cause
                      + ". The best model so far is kept."));
    }
    settings.listener.notice(outcome(search.history()));
    parameters()
        .forEach(property ->
            kept.put(FwiRecord.arrayOf(band, property), space.values(search.best(), property)));
    record = record.with(band, search.history());
    if (band == record.bands().size() - 1) {
      kept.put("illumination", space.part(cost.illumination(), parameters().getFirst()));
      List<VelocityModel> models = List.of(problem.model(), space.model(search.best()));
      record =
          new FwiRecord(
              record.polarity(),
              record.skipped(),
              record.bands(),
              FwiSummary.of(executor, plan, models, heldBack, record.polarity(), kept));
    }
    ImagingState next = ImagingState.of(record, kept);
    save.accept(next);
    return next;
  }

  private BandCost cost(
      ShotExecutor executor, BandPlan plan, ModelSpace space, TraceMisfit kind, int polarity) {
    List<ShotMisfit> used = new ArrayList<>();
    List<ShotMisfit> held = new ArrayList<>();
    plan.shots()
        .forEach((index, shot) ->
            (heldBack.contains(index) ? held : used).add(new ShotMisfit(shot, kind, polarity)));
    if (used.isEmpty()) {
      throw new BadInputException(
          "Only held-back shots have traces far enough from their sources. Lower `hold_back`.");
    }
    List<Double> lengths =
        settings.smoothing.isEmpty()
            ? (onLand() ? LAND_SMOOTHING : SMOOTHING)
                .stream().map(share -> share * plan.wavelength()).toList()
            : settings.smoothing;
    return new BandCost(
        executor,
        space,
        used,
        held,
        new GridSmoothing(space.grid(), lengths.getFirst(), lengths.getLast()),
        new TotalVariation(space.grid(), plan.wavelength(), settings.totalVariation, space.free()));
  }

  private boolean onLand() {
    float[] vs = GridArrays.of(problem.model(), Property.VS);
    return problem.domain().freeTop() && GridArrays.masked(vs, vs).count() == vs.length;
  }

  private static String outcome(BandHistory band) {
    Function<List<Double>, String> fall =
        all -> show(all.getFirst(), 3) + " to " + show(all.get(band.best()), 3);
    return "  The misfit went from %s%s by iteration %s. The band ended because %s."
        .formatted(
            fall.apply(band.used()),
            band.heldBack().isEmpty()
                ? ""
                : ", and that of the held-back shots from " + fall.apply(band.heldBack()) + ",",
            band.best(),
            band.ending());
  }
}
