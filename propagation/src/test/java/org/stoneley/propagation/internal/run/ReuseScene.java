package org.stoneley.propagation.internal.run;

import static org.stoneley.earth.Property.ABSORPTION;
import static org.stoneley.earth.Property.DENSITY;
import static org.stoneley.earth.Property.QP;
import static org.stoneley.earth.Property.QS;
import static org.stoneley.earth.Property.VP;
import static org.stoneley.earth.Property.VS;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;

/**
 * Small boxes with two unlike shots and two unlike models, which cover each form of each method.
 */
public enum ReuseScene {
  CONSTANT_DENSITY("fd"),
  FLUID_WITH_Q("fd"),
  LEVEL_SEABED_WITH_Q("fd"),
  SLOPING_SEABED("fd"),
  POWER_LAW("kspace"),
  ELEMENTS("sem"),
  BOUNDED_ELEMENTS("sem"),
  TETRAHEDRA("dg"),
  BOUNDED_TETRAHEDRA("dg");

  public static final RegularGrid GRID = RegularGrid.of(10, 25, 21, 21);

  public final String method;

  ReuseScene(String method) {
    this.method = method;
  }

  public Acquisition acquisition() {
    Wavelet wavelet = Wavelet.ricker(8);
    Recording deep = this == CONSTANT_DENSITY ? Recording.PRESSURE : Recording.VELOCITY;
    Vec3 down = new Vec3(170, 120, 150);
    Source second =
        hasRock()
            ? new Source.Moment(down, Wavelet.ricker(7), 1e9, 0, -1e9, 0, 3e8, 0)
            : new Source.Pressure(down, Wavelet.ricker(7), 50);
    return new Acquisition(
        Domain.covering(GRID),
        TimeAxis.of(0.4, 0.005),
        List.of(
            Shot.of(
                Source.pressure(new Vec3(40, 60, 30), wavelet),
                Receiver.line("A", new Vec3(210, 40, 25), new Vec3(220, 170, 180), 3, deep)),
            Shot.of(
                second,
                Receiver.line(
                    "B", new Vec3(20, 30, 35), new Vec3(40, 180, 20), 4, Recording.PRESSURE))));
  }

  /** The spacing in metres, and then the order or 0. They keep the tests short. */
  public double spacing() {
    return method.equals("dg") ? 120 : method.equals("sem") ? 40 : 20;
  }

  public int order() {
    return this == POWER_LAW ? 0 : method.equals("dg") ? 2 : 4;
  }

  /** Null where the model stays. */
  public @Nullable ModelBounds bounds() {
    return switch (this) {
      case CONSTANT_DENSITY, POWER_LAW, BOUNDED_TETRAHEDRA -> ModelBounds.of(VP, 1500, 2400);
      case FLUID_WITH_Q ->
          ModelBounds.of(VP, 1500, 2400)
              .and(DENSITY, 1000, 1500)
              .and(QP, 20, Double.POSITIVE_INFINITY);
      case LEVEL_SEABED_WITH_Q, SLOPING_SEABED, BOUNDED_ELEMENTS ->
          ModelBounds.of(VP, 2200, 3200).and(VS, 1200, 1700);
      case ELEMENTS, TETRAHEDRA -> null;
    };
  }

  public VelocityModel first() {
    return switch (this) {
      case CONSTANT_DENSITY, FLUID_WITH_Q, TETRAHEDRA, BOUNDED_TETRAHEDRA, POWER_LAW ->
          fluid(VelocityModel.layered()).set(VP, 1800).build();
      case LEVEL_SEABED_WITH_Q, ELEMENTS, BOUNDED_ELEMENTS -> marine(VelocityModel.layered(75));
      case SLOPING_SEABED ->
          marine(
              VelocityModel.layered(
                  List.of(Plane.through(new Vec3(120, 100, 75), new Vec3(0.1, 0, 1)))));
    };
  }

  /** A grid with a fast lump, in place of layers. */
  public VelocityModel second() {
    ToDoubleFunction<Vec3> lump =
        at -> Math.exp(-Math.pow(at.minus(new Vec3(120, 90, 130)).length() / 60, 2));
    VelocityModel.Builder grid = VelocityModel.gridded(GRID);
    if (!hasRock()) {
      fluid(grid).set(VP, GRID.sample(at -> 1600 + 700 * lump.applyAsDouble(at)));
      return this == FLUID_WITH_Q
          ? grid.set(DENSITY, GRID.sample(at -> 1000 + 2 * at.z())).set(QP, 30).build()
          : grid.build();
    }
    Predicate<Vec3> wet = at -> at.z() < (this == SLOPING_SEABED ? 60 + 0.1 * at.y() : 75);
    return lossy(grid)
        .set(VP, GRID.sample(at -> wet.test(at) ? 1500 : 2300 + 800 * lump.applyAsDouble(at)))
        .set(VS, GRID.sample(at -> wet.test(at) ? 0 : 1250 + 400 * lump.applyAsDouble(at)))
        .set(DENSITY, GRID.sample(at -> wet.test(at) ? 1000 : 2000))
        .build();
  }

  private boolean hasRock() {
    return this == LEVEL_SEABED_WITH_Q || this == SLOPING_SEABED || method.equals("sem");
  }

  private VelocityModel.Builder fluid(VelocityModel.Builder model) {
    model.set(DENSITY, 1000).referenceFrequency(8);
    return this == POWER_LAW ? model.set(ABSORPTION, 2000).absorptionPower(1.5) : model;
  }

  private VelocityModel marine(VelocityModel.Builder layers) {
    return lossy(layers).set(VP, 1500, 2600).set(VS, 0, 1400).set(DENSITY, 1000, 2000).build();
  }

  private VelocityModel.Builder lossy(VelocityModel.Builder model) {
    return this == LEVEL_SEABED_WITH_Q || this == BOUNDED_ELEMENTS
        ? model.set(QS, 40).referenceFrequency(8)
        : model;
  }
}
