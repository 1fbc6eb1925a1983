package org.stoneley.propagation.internal.fd.plan;

import java.util.OptionalInt;
import org.stoneley.propagation.internal.fd.grid.Stretch;
import org.stoneley.propagation.internal.fd.medium.FdMaterialRange;
import org.stoneley.propagation.internal.fd.physics.FdAbsorbingLayers;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.problem.AcquisitionExtent;

/**
 * Sizes the supergrid layer of each axis.
 *
 * <p>The growth of the cells sets how much the filter reflects, whatever the wave. The layer's true
 * thickness sets the longest wave that it takes, as measured across it. Longer ones, and a static
 * field, meet the grid's end, which therefore lies where their return is weak or too late.
 */
final class FdSupergridDesign implements FdAbsorbingDesign {
  /** The filter's reflection is this, times the growth to {@link #STEEPNESS}. */
  static final double REFLECTION = 0.45;

  static final double STEEPNESS = 3.3;

  /**
   * The misfit over that reflection. Reflections spread on their way through a wide box. Across one
   * that is thinner than a wavelength, those of both sides come back in step.
   */
  private static final double IN_WIDE_BOX = 0.58;

  private static final double IN_THIN_BOX = 1.6;

  /**
   * How many times more all reflections cost where no other wave dilutes them: in fluids alone, and
   * in soft ground whose trapped modes make up the record.
   */
  private static final double UNDILUTED = 1.4;

  /**
   * Above this Vp/Vs, the reflection from the sides grows with it, up to {@link #MOST_RINGING}
   * times. Such a soil rings under its free surface in modes that hardly travel, and so meet the
   * layers again and again.
   */
  private static final double RINGING_VP_VS = 2.7;

  private static final double MOST_RINGING = 3;

  /**
   * Any filter turns back modes that hardly travel, so what counts for them is the metres in which
   * the cells grow e-fold. Over t seconds such a mode spreads c √(t/ω) metres. An e-fold of that
   * length costs this misfit, which falls as this power of the length.
   */
  private static final double SLOW_MODE_MISFIT = 0.003;

  private static final double SLOW_MODE_POWER = 2.2;

  /** The share of the tolerance for it, and the most that it may slow a first plan's growth. */
  private static final double SLOW_MODE_SHARE = 0.4;

  private static final double MOST_SLOWING = 3;

  /**
   * Such modes begin to count when the slowest wave can cross the box so many times, and the
   * fastest is so many times as fast. They count in full at twice these.
   */
  private static final double FEW_CROSSINGS = 4;

  private static final double WEAK_GUIDE = 4;

  /** A wave of this many radians a cell is reflected twice as much as a long one. */
  static final double SHORT_WAVE = 1.3;

  /** The nepers that a wave loses on its way to the end and back, for each radian of the layer. */
  static final double LOSS_A_RADIAN = 0.27;

  /** The last cells are most of a layer's thickness, and a stencil feels the end across them. */
  private static final double OUT_OF_REACH = 3;

  /** A long wave comes back from both ends, and the energies add. */
  private static final double ENDS = 1.4;

  /** The shares of the tolerance for the filter's reflection and for that of the end. */
  private static final double FILTER_SHARE = 0.3;

  private static final double END_SHARE = 0.3;

  /**
   * The filter's share in 2D, where a few more cells cost little. A wave that grazes a layer for
   * tens of wavelengths brings back four or five times the estimate, and a check that is not
   * swamped by its layers tells more of its grid.
   */
  private static final double PLANAR_FILTER_SHARE = 0.06;

  /** Cells that grow faster than this leave no room for the filter. */
  private static final double FASTEST_GROWTH = 0.45;

  private static final int THINNEST = 6;

  /** The least growth of the cells that is tried. */
  private static final double GENTLEST_GROWTH = 0.02;

  /** The filter's cost at a point, as a share of that of the wave equation. */
  private static final double EXTRA_COST = 0.35;

  private final FdAnalysis analysis;
  private final double spacing;
  private final double shortness;
  private final Stretch[] stretches = new Stretch[3];
  private final double[] thickness = new double[3];

  FdSupergridDesign(
      FdAnalysis analysis, OptionalInt fixed, double tolerance, double spacing, double factor) {
    this.analysis = analysis;
    this.spacing = spacing;
    // Halfway to the first plan's spacing. Long waves may make most of the reflection, and a check
    // whose cells grew as gently as short ones need would share it.
    double cell = spacing * Math.sqrt(factor);
    shortness =
        analysis
            .scales()
            .band()
            .rms(w ->
                1
                    + StrictMath.pow(
                        Math.min(2, w * cell / analysis.scales().slowest()) / SHORT_WAVE, 4));
    double filterShare = analysis.problem().domain().is2D() ? PLANAR_FILTER_SHARE : FILTER_SHARE;
    for (int axis : analysis.problem().domain().axes()) {
      double plain =
          Math.min(
              FASTEST_GROWTH,
              StrictMath.pow(filterShare * tolerance / reflectionMisfit(axis), 1 / STEEPNESS));
      double eFold =
          slowModeSpread(axis)
              * StrictMath.pow(
                  SLOW_MODE_MISFIT * ringing(axis) * ringing(axis) / (SLOW_MODE_SHARE * tolerance),
                  1 / SLOW_MODE_POWER);
      double growth =
          Math.clamp(spacing / eFold, plain / (MOST_SLOWING * Math.max(0.5, factor)), plain);
      thickness[axis] =
          1
              / Planning.largest(
                  2 / OUT_OF_REACH / Math.max(analysis.scales().furthest(), spacing),
                  1 / spacing,
                  1.05,
                  inverse -> fromEnd(axis, 1 / inverse) <= END_SHARE * tolerance);
      stretches[axis] =
          fixed.isPresent()
              ? fitted(axis, fixed.getAsInt(), spacing)
              : Stretch.reaching(thickness[axis] / spacing, growth, THINNEST);
    }
  }

  @Override
  public int cells(int axis) {
    return stretches[axis].cells();
  }

  @Override
  public double error() {
    return analysis.problem().domain().axes().stream()
        .mapToDouble(axis ->
            StrictMath.hypot(
                reflectionMisfit(axis) * StrictMath.pow(stretches[axis].growth(), STEEPNESS),
                fromEnd(axis, stretches[axis].reach() * spacing)))
        .reduce(0, Math::max);
  }

  /**
   * The metres that modes which hardly travel spread, or less where they count for little. Soft
   * ground beside stiff ground traps them, and they outlast all other waves if the record is long
   * and the loss small.
   */
  private double slowModeSpread(int axis) {
    FdMaterialRange range = analysis.materialRange();
    if (axis == 2
        || analysis.form() != Form.ELASTIC
        || analysis.problem().domain().size(axis) == 0) {
      return 0;
    }
    var domain = analysis.problem().domain();
    // By then attenuation has left a seventh.
    double seconds =
        Math.min(analysis.problem().sampling().end(), 4 * range.lowestQ() / frequency());
    double crossings = seconds * range.slowest() / domain.size(axis);
    return range.slowest()
        * Math.sqrt(seconds / frequency())
        * Math.clamp(crossings / FEW_CROSSINGS - 1, 0, 1)
        * Math.clamp(range.fastest() / range.slowest() / WEAK_GUIDE - 1, 0, 1);
  }

  /** The misfit from an axis's filters at a growth of 1. */
  private double reflectionMisfit(int axis) {
    var domain = analysis.problem().domain();
    double wavelengths =
        (domain.high().get(axis) - domain.low().get(axis))
            * frequency()
            / (2 * Math.PI * analysis.scales().slowest());
    return REFLECTION
        * undiluted()
        * ringing(axis)
        * shortness
        * (IN_WIDE_BOX + (IN_THIN_BOX - IN_WIDE_BOX) / (1 + StrictMath.pow(wavelengths, 4)));
  }

  private double undiluted() {
    return analysis.form() != Form.ELASTIC || slowModeSpread(0) + slowModeSpread(1) > 0
        ? UNDILUTED
        : 1;
  }

  private double ringing(int axis) {
    return axis < 2 && analysis.hasSolidTop()
        ? Math.clamp(analysis.materialRange().highestVpVs() / RINGING_VP_VS, 1, MOST_RINGING)
        : 1;
  }

  /** What the fastest wave brings back from the end of a layer so many metres thick. */
  private double fromEnd(int axis, double metres) {
    AcquisitionExtent extent = analysis.scales().extent();
    double across = extent.gap(axis) + 2 * metres;
    if (across >= OUT_OF_REACH * analysis.scales().furthest()) {
      return 0;
    }
    double cosine = extent.grazing(axis, metres, analysis.scales().furthest());
    double share = extent.longestPath() * cosine / across;
    double spreading =
        Math.min(
            1,
            ENDS * undiluted() * (analysis.problem().domain().is2D() ? Math.sqrt(share) : share));
    double seconds = cosine * metres / analysis.materialRange().fastest();
    return spreading
        * analysis.scales().band().rms(w -> StrictMath.exp(-LOSS_A_RADIAN * w * seconds));
  }

  /** The gentlest growth at which so many cells are as thick as they need be. */
  private Stretch fitted(int axis, int cells, double cell) {
    double growth =
        Planning.largest(
            GENTLEST_GROWTH,
            FASTEST_GROWTH,
            1.005,
            g -> new Stretch(cells, g).reach() * cell < thickness[axis]);
    return new Stretch(cells, growth);
  }

  @Override
  public FdAbsorbingLayers.Side side(int axis, boolean high, int cells, double cell) {
    // Spare cells may make the growth gentler, though not so gentle that the filter stays weak.
    double planned = stretches[axis].growth() * stretches[axis].cells() / cells;
    return new FdAbsorbingLayers.Side(
        axis, high, cells, Math.max(planned, fitted(axis, cells, cell).growth()));
  }

  @Override
  public Stretch stretch(FdAbsorbingLayers.Side side) {
    return new Stretch(side.cells(), side.strength());
  }

  @Override
  public double frequency() {
    return analysis.scales().band().rms(w -> w);
  }

  @Override
  public double extraCost() {
    return EXTRA_COST;
  }
}
