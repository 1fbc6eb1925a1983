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
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.fd.medium.FdMaterialRange;
import org.stoneley.propagation.internal.fd.medium.FluidBoundary;
import org.stoneley.propagation.internal.fd.medium.LayerContacts;
import org.stoneley.propagation.internal.fd.medium.Layering;
import org.stoneley.propagation.internal.fd.medium.Structure;
import org.stoneley.propagation.internal.fd.medium.Variation;
import org.stoneley.propagation.internal.problem.AcquisitionExtent;
import org.stoneley.propagation.internal.problem.Plate;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.UndampedRegion;
import org.stoneley.propagation.internal.signal.Band;

/** What a case asks of any grid: its band, its slowest wave and its longest path. */
public final class FdScales {
  /** How much longer than on the straight path the slowest wave is heard, among reflectors. */
  static final double DETOUR = 1.3;

  /** The wavelengths around a reflection point that must lie outside the absorbing layers. */
  private static final double FRESNEL_ZONE = 0.4;

  private final Map<Double, Bounds> reflecting = new HashMap<>();
  private final Problem problem;
  private final EarthModel model;
  private final FdMaterialRange materialRange;
  private final Form form;
  private final boolean solidTop;
  private final Band band;
  private final Structure structure;
  private final NavigableSet<Double> instruments = new TreeSet<>();
  private final Set<Axis> varies;
  private final List<Plate> plates;
  private final AcquisitionExtent extent;
  private final double slowest;
  private final double travelTime;

  /** The form for one density is left out if the grid is to be graded. */
  FdScales(Problem problem, boolean graded) {
    this.problem = problem;
    Domain domain = problem.domain();
    model =
        problem.model() instanceof LayeredModel layered
            ? LayerContacts.within(layered, domain)
            : FluidBoundary.levelled((GriddedModel) problem.model(), domain);
    FdMaterialRange own = FdMaterialRange.of(model);
    materialRange = bounded(own);
    extent = AcquisitionExtent.of(problem);
    form = chooseForm(graded);
    solidTop = domain.freeTop() && materialRange.hasSolid() && top().hasSolid();
    band = Band.of(problem, tilt());
    plates = model instanceof LayeredModel layered ? Plate.in(layered, domain) : List.of();
    slowest =
        plates.stream()
            .filter(Plate::afloat)
            .mapToDouble(plate -> plate.flexuralSpeed(band.upperEdge(0.3)))
            .reduce(materialRange.slowest() * (hasSurfaceWaves() ? 0.9 : 1), Math::min);
    structure =
        Structure.of(model, own, domain, 1.5 * slowest() / band.upperEdge(0.1))
            .widened(this::bounded);
    varies = problem.bounds().isPresent() ? EnumSet.allOf(Axis.class) : Variation.of(model);
    problem.receivers().forEach(receiver -> instruments.add(receiver.position().z()));
    // The sum over the points of a fault is smooth across a jump.
    problem.sources().stream()
        .filter(source -> !(source.wavelet() instanceof Wavelet.Delayed))
        .forEach(source -> instruments.add(source.position().z()));
    travelTime = longestTravelTime();
  }

  /** Where the model may change, the range of all that may take the place of some materials. */
  private FdMaterialRange bounded(FdMaterialRange own) {
    return problem.bounds().map(own::within).orElse(own);
  }

  /** A close echo of the opposite sign differentiates a pulse, and a guided wave half does. */
  private double tilt() {
    if (!hasGhosts()) {
      return solidTop || !isUniform() ? 0.5 : 0;
    }
    double shallow =
        problem.domain().low().z()
            + 1.2 * materialRange.slowest() / Band.of(problem, 0).upperEdge(0.7);
    boolean both =
        problem.sources().stream().anyMatch(source -> source.position().z() < shallow)
            && problem.receivers().stream().anyMatch(receiver -> receiver.position().z() < shallow);
    return both && !isUniform() ? 2 : 1;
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

  private double longestTravelTime() {
    double available = problem.sampling().end() - problem.onset();
    return Math.min(available, (isUniform() ? 1 : DETOUR) * extent.longestPath() / slowest());
  }

  /** How far the fastest wave runs within the record. */
  double furthest() {
    return materialRange.fastest() * (problem.sampling().end() - problem.onset());
  }

  /** The box that holds the reflection points, with more of their Fresnel zones in a finer plan. */
  synchronized Bounds reflecting(double factor) {
    double wavelength = 2 * Math.PI * slowest / band.rms(w -> w);
    return reflecting.computeIfAbsent(
        factor, _ -> UndampedRegion.of(problem, FRESNEL_ZONE * factor * wavelength));
  }

  AcquisitionExtent extent() {
    return extent;
  }

  Layering layering(double spacing) {
    Layering layering =
        Layering.of(
            structure, problem.domain(), spacing, form != Form.CONSTANT_DENSITY, instruments);
    return problem.bounds().isPresent() ? layering.reserving(materialRange) : layering;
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

  /** Whether Rayleigh or Scholte waves can run. */
  private boolean hasSurfaceWaves() {
    return solidTop || (materialRange.hasSolid() && materialRange.hasFluid());
  }

  Band band() {
    return band;
  }

  List<Plate> plates() {
    return plates;
  }

  /** The speed of the slowest wave, surface and flexural waves included. */
  double slowest() {
    return slowest;
  }

  /** The longest that a recorded wave travels. */
  double travelTime() {
    return travelTime;
  }
}
