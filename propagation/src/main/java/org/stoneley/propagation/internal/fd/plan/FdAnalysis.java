package org.stoneley.propagation.internal.fd.plan;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.stoneley.base.Bounds;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.medium.FdMaterialRange;
import org.stoneley.propagation.internal.fd.medium.FluidBoundary;
import org.stoneley.propagation.internal.fd.medium.LayerContacts;
import org.stoneley.propagation.internal.fd.medium.Layering;
import org.stoneley.propagation.internal.fd.medium.Structure;
import org.stoneley.propagation.internal.fd.medium.Variation;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Plate;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.SampledLayers;
import org.stoneley.propagation.internal.problem.UndampedRegion;
import org.stoneley.propagation.internal.signal.Band;

/**
 * What the planner finds in a model before it has a grid: the form of the wave equation that it
 * needs, and the interfaces that the grid must follow or average.
 */
public final class FdAnalysis {
  /**
   * Tilted cells cost half as much again, so a 2D grid goes without them for this share of the
   * tolerance. The estimate has not been measured at the sudden jumps of layers, or in 3D.
   */
  private static final double UNTILTED_SHARE = 0.25;

  /** How much longer than on the straight path the slowest wave is heard, among reflectors. */
  static final double DETOUR = 1.3;

  /**
   * In solid layers, the slowest wave's share of a record's amplitude on a short path, and the
   * periods of travel in which that share rises halfway to 1.
   */
  static final double SLOW_SHARE_NEARBY = 0.4;

  private static final double GUIDING_PERIODS = 6;

  /** The wavelengths around a reflection point that must lie outside the absorbing layers. */
  private static final double FRESNEL_ZONE = 0.4;

  /**
   * The spacing at which a model's structure is judged, in radians of the slowest wave at the
   * band's edge.
   */
  private static final double TRIAL_SPACING = 1.5;

  /**
   * A point has a close ghost above this depth, in radians of the slowest wave at the band's
   * centre.
   */
  private static final double GHOST_DEPTH = 1.2;

  private final Map<Double, Bounds> reflecting = new HashMap<>();
  private final Problem problem;
  private final double tolerance;
  private final EarthModel model;
  private final FdMaterialRange materialRange;
  private final Form form;
  private final boolean solidTop;
  private final ProblemScales scales;
  private final double slowShare;
  private final double squaredFrequency;
  private final Structure structure;
  private final NavigableSet<Double> instruments = new TreeSet<>();
  private final Set<Axis> varies;
  private final List<Plate> plates;

  /** The form for one density is left out if the grid is to be graded. */
  FdAnalysis(Problem problem, boolean graded, double tolerance) {
    this.problem = problem;
    this.tolerance = tolerance;
    Domain domain = problem.domain();
    model =
        problem.model() instanceof LayeredModel layered
            ? LayerContacts.within(layered, domain)
            : FluidBoundary.levelled((GriddedModel) problem.model(), domain);
    FdMaterialRange own = FdMaterialRange.of(model);
    materialRange = bounded(own);
    Planning.requireMapped(problem.maps(), materialRange.hasSolid(), materialRange.hasFluid());
    form = chooseForm(graded);
    solidTop = domain.freeTop() && materialRange.hasSolid() && top().hasSolid();
    var medium =
        new ProblemScales.Medium(materialRange.speeds(), isUniform(), solidTop, hasGhosts());
    ProblemScales heard = ProblemScales.of(problem, medium, medium.tilt() + extraTilt());
    ProblemScales ofBody = problem.maps().has(Maps.Kind.PGV) ? heard.toEverywhere() : heard;
    Band band = ofBody.band();
    plates = model instanceof LayeredModel layered ? Plate.in(layered, domain) : List.of();
    double flexural =
        plates.stream()
            .filter(Plate::afloat)
            .mapToDouble(plate -> plate.flexuralSpeed(band.upperDecile()))
            .min()
            .orElse(Double.POSITIVE_INFINITY);
    scales =
        ofBody
            .withWave(flexural)
            .withPath((isUniform() ? 1 : DETOUR) * ofBody.extent().longestPath());
    slowShare = slowShare(scales);
    double frequency = band.rms(w -> w);
    squaredFrequency = frequency * frequency;
    structure =
        Structure.of(model, own, domain, TRIAL_SPACING * scales.slowest() / band.upperEdge(0.1))
            .widened(this::bounded);
    varies =
        problem.bounds().isPresent()
            ? EnumSet.copyOf(domain.axes().stream().map(FdGrid.AXES::get).toList())
            : Variation.of(model);
    problem.receivers().forEach(receiver -> instruments.add(receiver.position().z()));
    problem.pointSources().forEach(source -> instruments.add(source.position().z()));
  }

  /** Where the model may change, the range of all that may take the place of some materials. */
  private FdMaterialRange bounded(FdMaterialRange own) {
    return problem.bounds().map(own::within).orElse(own);
  }

  /** One more derivative where a reflection has a ghost at both its source and its receiver. */
  private double extraTilt() {
    if (!hasGhosts()) {
      return 0;
    }
    double shallow =
        problem.domain().low().z()
            + GHOST_DEPTH * materialRange.slowest() / Band.of(problem, 0).median();
    boolean both =
        problem.sources().stream().anyMatch(source -> source.position().z() < shallow)
            && problem.receivers().stream().anyMatch(receiver -> receiver.position().z() < shallow);
    return both && !isUniform() ? 1 : 0;
  }

  /**
   * The share of a record's amplitude that has the slowest wave's errors. Near a source, faster
   * body waves and the near field make up much of it. Guided waves spread less, and take over
   * further out.
   */
  double slowShare() {
    return slowShare;
  }

  private double slowShare(ProblemScales of) {
    // The second half of a long record is their coda, however short the path.
    double seconds = Math.max(of.travelTime(), of.recordLength() / 2);
    double periods = seconds * of.band().median() / (2 * Math.PI) / GUIDING_PERIODS;
    return isUniform() || form != Form.ELASTIC
        ? 1
        : 1 - (1 - SLOW_SHARE_NEARBY) / (1 + periods * periods);
  }

  /** Whether the top is the free surface of a fluid. */
  boolean hasGhosts() {
    return problem.domain().freeTop() && !solidTop;
  }

  private Form chooseForm(boolean graded) {
    boolean onlyPressure =
        problem.sources().stream().allMatch(Source.Pressure.class::isInstance)
            && problem.receivers().stream()
                .allMatch(receiver -> receiver.recording() == Receiver.Recording.PRESSURE);
    if (materialRange.hasSolid()) {
      return Form.ELASTIC;
    }
    boolean plain =
        materialRange.lightest() == materialRange.heaviest() && !materialRange.isLossy();
    return plain && onlyPressure && !graded ? Form.CONSTANT_DENSITY : Form.ACOUSTIC;
  }

  /** The materials that may touch the top. */
  private FdMaterialRange top() {
    return switch (model) {
      case GriddedModel gridded -> FdMaterialRange.of(gridded, Math.min(2, gridded.count(2)));
      case LayeredModel layered -> {
        int last = layered.interfaces().size();
        while (last > 0 && layered.interfaces().get(last - 1).isHorizontal()) {
          last--;
        }
        yield FdMaterialRange.of(layered.layers().subList(0, last + 1));
      }
      default -> throw new IllegalArgumentException("The method fd takes layers or a grid");
    };
  }

  /** The box that holds the reflection points, with more of their Fresnel zones in a finer plan. */
  synchronized Bounds reflecting(double factor) {
    double wavelength = 2 * Math.PI * scales.slowest() / scales.band().rms(w -> w);
    return reflecting.computeIfAbsent(
        factor, _ -> UndampedRegion.of(problem, FRESNEL_ZONE * factor * wavelength));
  }

  public ProblemScales scales() {
    return scales;
  }

  /** That of a first plan. */
  Layering layering(double spacing) {
    return layering(spacing, UNTILTED_SHARE * tolerance);
  }

  /**
   * @param untilted the most misfit that cells may cost by going without their tilt
   */
  Layering layering(double spacing, double untilted) {
    double mostBlur =
        form == Form.CONSTANT_DENSITY ? 0 : SampledLayers.RAMP_SHARE * tolerance / squaredFrequency;
    Layering layering = Layering.of(structure, problem.domain(), spacing, mostBlur, instruments);
    if (layering.isTilted()
        && layering.ramp() > 0
        && FdResolution.withoutTilt(layering, spacing, scales) < untilted) {
      layering = layering.withoutTilt();
    }
    return problem.bounds().isPresent() ? layering.reserving(materialRange) : layering;
  }

  /** The misfit of the breaks that lie in a grid's ramps. */
  double rampsAt(Layering layering) {
    return squaredFrequency * structure.blurAt(layering.breaks());
  }

  Set<Axis> varies() {
    return varies;
  }

  Structure structure() {
    return structure;
  }

  boolean hasSlopingSeabed() {
    return structure.seabed() != null;
  }

  public Problem problem() {
    return problem;
  }

  /** The part of the model that the box holds. */
  public EarthModel model() {
    return model;
  }

  public FdMaterialRange materialRange() {
    return materialRange;
  }

  public Form form() {
    return form;
  }

  boolean isUniform() {
    return model instanceof LayeredModel layered
        && layered.interfaces().isEmpty()
        && problem.bounds().isEmpty();
  }

  /** Whether the top is the free surface of a solid, if only in places. */
  boolean hasSolidTop() {
    return solidTop;
  }

  List<Plate> plates() {
    return plates;
  }
}
