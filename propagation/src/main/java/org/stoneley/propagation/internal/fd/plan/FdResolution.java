package org.stoneley.propagation.internal.fd.plan;

import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.fd.grid.SourceGrading;
import org.stoneley.propagation.internal.fd.grid.Stencil;
import org.stoneley.propagation.internal.fd.medium.Averager;
import org.stoneley.propagation.internal.fd.medium.Contrast;
import org.stoneley.propagation.internal.fd.medium.Layering;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.signal.Band;

/**
 * One choice of grid spacing and stencil order for finite differences, with the misfits that it
 * should cost.
 *
 * <p>Each is the root mean square, over the band, of the error of one wave with kh radians a cell.
 * Dispersion is computed from the stencil. The other terms are power laws of kh, whose constants
 * {@code validation/constants fd} measures.
 */
public final class FdResolution {
  /** The phase error on a usual path, over that along an axis. */
  static final double OFF_AXIS = 0.7;

  /** At closures of order 8 or more: a guided wave's error in speed, over kh² and over kh⁶. */
  static final double GUIDED_SECOND = 2e-5;

  static final double GUIDED_SIXTH = 2e-5;

  /** And the error of a source or a receiver beside one, over kh⁴. */
  static final double BESIDE_CLOSURE = 0.002;

  /** At an averaged jump of strength 1: the error over kh² if the waves kink, and else over kh³. */
  static final double KINKED = 0.025;

  static final double SMOOTH = 0.025;

  /** What a plain cell average adds to that, over kh². */
  static final double BLUNT = 0.04;

  /**
   * How many times more a jump in rigidity can cost if it lies along the grid. It then cuts all its
   * cells alike, so their errors do not cancel, and they do not fall steadily with the spacing.
   */
  static final double ALIGNED = 8;

  /** The same for level jumps. Only those of thin layers are averaged, and they come in pairs. */
  static final double THIN_LAYERS = 3;

  /** Past this logarithm of its ratio, a slanting jump in rigidity errs in proportion to that. */
  private static final double STRONG_JUMP = 1.5;

  /** Under this slant a jump lies along the grid. */
  private static final double ALONG_THE_GRID = 0.05;

  /** At a jump in density between fluids that dips 45 degrees, the error over kh. */
  static final double STAIRCASE = 0.1;

  /**
   * Within a cell of a dipping jump of strength 1, the most error over kh. A static field has it.
   */
  static final double ON_JUMP = 0.2;

  /** At an immersed seabed: a Scholte wave's error in speed over kh³, and the rest over kh². */
  static final double SCHOLTE = 0.008;

  static final double BESIDE_SEABED = 0.08;

  /** The error in the bending of a plate that is one cell thick, and is averaged. */
  static final double ONE_CELL_PLATE = 0.3;

  /** The highest wavenumber that a stencil is fitted to, in radians a cell. */
  private static final double HIGHEST_FITTED = 2.8;

  /** A wave of more radians a cell than this counts as wholly lost. */
  private static final double HIGHEST_CARRIED = 2.9;

  /** A guided wave's error in speed where there is no solid, over that where there is. */
  private static final double GUIDED_IN_FLUIDS = 0.3;

  /** How far from a receiver a jump in rigidity is sought, in cells. */
  private static final double JUMP_REACH = 0.7;

  private final FdAnalysis analysis;
  private final double spacing;
  private final List<SourceGrading> grading;
  private final Stencil stencil;
  private final Layering layering;

  /** The slowest wave's speed, and some faster ones, which also stand for oblique paths. */
  private final double[] speeds;

  FdResolution(FdAnalysis analysis, double spacing, int order) {
    this(
        analysis,
        spacing,
        order,
        Collections.nCopies(3, SourceGrading.NONE),
        analysis.layering(spacing));
  }

  FdResolution(
      FdAnalysis analysis,
      double spacing,
      int order,
      List<SourceGrading> grading,
      Layering layering) {
    this.grading = grading;
    this.analysis = analysis;
    this.spacing = spacing;
    this.layering = layering;
    speeds = DoubleStream.of(1, 1.15, 1.4, 1.8).map(f -> f * analysis.scales().slowest()).toArray();
    Stencil.Kind kind =
        analysis.form() == Form.CONSTANT_DENSITY ? Stencil.Kind.SECOND : Stencil.Kind.FIRST;
    stencil = Stencil.fitted(kind, order, this::weight);
  }

  /** How much an error at a wavenumber moves a seismogram. */
  private double weight(double k) {
    double sum = 0;
    for (double speed : speeds) {
      double cells = speed / analysis.scales().slowest();
      sum += analysis.scales().band().shareAt(k * speed / spacing) / k * cells * cells;
    }
    return k > HIGHEST_FITTED ? 0 : Math.sqrt(sum);
  }

  double spacing() {
    return spacing;
  }

  int order() {
    return 2 * stencil.radius();
  }

  FdAnalysis analysis() {
    return analysis;
  }

  /** Of each axis. */
  List<SourceGrading> grading() {
    return grading;
  }

  Stencil stencil() {
    return stencil;
  }

  public Layering layering() {
    return layering;
  }

  /** The slowest wave's radians a cell at an angular frequency. */
  double wavenumber(double w) {
    return w * spacing / analysis.scales().slowest();
  }

  /** The phase that waves gain or lose on the longest path. */
  double dispersion() {
    double worst = 0;
    for (double speed : speeds) {
      // Even a short path needs the amplitude right, which goes as the group speed.
      double cells = 3 + OFF_AXIS * speed * analysis.scales().travelTime() / spacing;
      worst =
          Math.max(
              worst,
              analysis
                  .scales()
                  .band()
                  .rms(w -> {
                    double k = w * spacing / speed;
                    return k > HIGHEST_CARRIED
                        ? 1
                        : Math.min(
                            Planning.OUT_OF_PHASE, cells * Math.abs(stencil.wavenumber(k) - k));
                  }));
    }
    return analysis.slowShare() * worst;
  }

  /** The error at free surfaces of solids and at breaks: in a guided wave's speed, and locally. */
  double surfaces() {
    if (!analysis.hasSolidTop() && layering.breaks().isEmpty()) {
      return 0;
    }
    double narrow = order() == 4 ? 6 : order() == 6 ? 2 : 1;
    double guided = analysis.form() == Form.ELASTIC ? narrow : GUIDED_IN_FLUIDS * narrow;
    double time = analysis.scales().travelTime();
    return analysis.slowShare()
        * analysis
            .scales()
            .band()
            .rms(w -> {
              double k = wavenumber(w);
              double speedError = guided * k * k * (GUIDED_SECOND + GUIDED_SIXTH * k * k * k * k);
              return Math.min(
                  Planning.OUT_OF_PHASE, w * time * speedError + BESIDE_CLOSURE * k * k * k * k);
            });
  }

  /** The error at interfaces that cut cells. */
  double interfaces() {
    double bending =
        analysis.plates().stream()
            .filter(plate -> !(isFace(plate.top()) && isFace(plate.bottom())))
            .mapToDouble(plate -> Math.min(1, ONE_CELL_PLATE * spacing / plate.thickness()))
            .max()
            .orElse(0);
    return ErrorBudget.combined(
        List.of(
            averaged(layering.level(), 0, THIN_LAYERS),
            averaged(layering.dipping(), layering.slant(), ALIGNED),
            bending,
            onJumps(),
            untilted()));
  }

  /**
   * The error at a dipping jump in rigidity whose cells lack their coupling of normal and shear
   * strains. It is of first order, as that of fluids which slide past each other is.
   */
  private double untilted() {
    Layering.Reserve reserve = layering.reserve();
    boolean tilted =
        reserve == null ? layering.isTilted() : reserve.symmetry() == Averager.Symmetry.TILTED;
    return tilted ? 0 : withoutTilt(layering, spacing, analysis.scales());
  }

  /** What that error would be on a spacing, whether the cells are tilted or not. */
  static double withoutTilt(Layering layering, double spacing, ProblemScales scales) {
    if (!layering.hasSlantingJump()) {
      return 0;
    }
    return STAIRCASE
        * layering.couplingShare(spacing)
        * layering.slant()
        * square(strength(layering.dipping().shear()))
        * scales.band().rms(w -> Math.min(Math.PI, w * spacing / scales.slowest()));
  }

  /** The error at the worst receiver that stands beside a jump in rigidity that cuts cells. */
  private double onJumps() {
    if (!layering.hasSlantingJump() && layering.level().shear() == 0) {
      return 0;
    }
    double jump =
        analysis.problem().receivers().stream()
            .mapToDouble(receiver -> jumpAround(receiver.position()))
            .max()
            .orElse(0);
    return ON_JUMP
        * strength(jump)
        * analysis.scales().band().rms(w -> Math.min(Math.PI, wavenumber(w)));
  }

  /** The logarithm of the largest ratio of rigidities around a place, within its slab. */
  private double jumpAround(Vec3 at) {
    double largest = 0;
    for (int axis = 0; axis < 3; axis++) {
      Vec3 arm = Bounds.with(new Vec3(0, 0, 0), axis, JUMP_REACH * spacing);
      if (layering.breaks().stream().noneMatch(z -> Math.abs(z - at.z()) <= arm.z())) {
        Bounds box = analysis.problem().domain().bounds();
        double shear =
            Contrast.between(
                    analysis.model().at(box.nearest(at.minus(arm))),
                    analysis.model().at(box.nearest(at.plus(arm))))
                .shear();
        largest = Double.isFinite(shear) ? Math.max(largest, shear) : largest;
      }
    }
    return largest;
  }

  /** The error at a seabed that cuts cells. */
  double seabed() {
    if (!analysis.hasSlopingSeabed()) {
      return 0;
    }
    double waves =
        analysis
            .scales()
            .band()
            .rms(w -> {
              double k = wavenumber(w);
              return Math.min(
                  Planning.OUT_OF_PHASE,
                  k * k * (BESIDE_SEABED + w * analysis.scales().travelTime() * SCHOLTE * k));
            });
    return StrictMath.hypot(
        waves, Math.min(1, ONE_CELL_PLATE * square(spacing / analysis.structure().thinnest())));
  }

  private boolean isFace(double depth) {
    return depth == analysis.problem().domain().low().z() || layering.breaks().contains(depth);
  }

  private double averaged(Contrast jump, double slant, double alongTheGrid) {
    if (jump.largest() == 0) {
      return 0;
    }
    Band band = analysis.scales().band();
    double blunt = 1 - layering.averaged().sharpness();
    // A jump in compressibility alone leaves the pressure and its slope whole.
    double smooth = strength(jump.compression());
    double kinked = strength(Math.max(jump.density(), jump.shear()));
    double aligned =
        jump.shear() > 0 && slant < ALONG_THE_GRID
            ? alongTheGrid
            : Math.max(1, jump.shear() / STRONG_JUMP);
    // Fluids that slide past each other couple the velocities, and the grid does not hold that.
    double staircase =
        analysis.materialRange().hasFluid() && jump.shear() == 0
            ? STAIRCASE * slant * square(strength(jump.density()))
            : 0;
    return band.rms(w -> {
      double k = Math.min(Math.PI, wavenumber(w));
      double dulled = aligned * BLUNT * blunt * Math.max(smooth, kinked);
      return k * (staircase + k * (aligned * KINKED * kinked + dulled + k * SMOOTH * smooth));
    });
  }

  private static double square(double value) {
    return value * value;
  }

  private static double strength(double logRatio) {
    return StrictMath.tanh(logRatio / 2);
  }
}
