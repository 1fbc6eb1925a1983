package org.stoneley.propagation.internal.fd.adjoint;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Vec3;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Models;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.Siting;

/** Tiny gridded cases. Between them they have every feature of fd that has an adjoint. */
enum AdjointScene {
  CONSTANT_DENSITY,
  CONSTANT_DENSITY_UNDER_A_FREE_SURFACE,
  CONSTANT_DENSITY_3D,
  ACOUSTIC_WITH_Q,
  ELASTIC_WITH_SH_WAVES,
  ELASTIC_WITH_Q_UNDER_WATER,
  VTI_WITH_Q,
  SLOPING_SEABED,
  VTI_3D_UNDER_WATER;

  private static final double SPACING = 20;
  private static final Wavelet WAVELET = Wavelet.ricker(9);

  private boolean has(String word) {
    return name().contains(word);
  }

  private boolean isSolid() {
    return !has("CONSTANT") && !has("ACOUSTIC");
  }

  RegularGrid grid() {
    return has("3D") ? RegularGrid.of(SPACING, 9, 5, 9) : RegularGrid.of(SPACING, 21, 1, 14);
  }

  /** Whether a place may change. */
  boolean isFree(Vec3 at) {
    return at.z() > (has("WATER") ? 70 : has("SEABED") ? 50 + 0.2 * at.x() : -1);
  }

  VelocityModel model() {
    ToDoubleFunction<Vec3> bump =
        at ->
            1 + 0.05 * Math.sin(at.x() / 70 + at.y() / 50) * Math.cos(at.z() / 60) + at.z() / 2000;
    BiFunction<Double, Double, float[]> values =
        (water, rock) -> grid().sample(at -> isFree(at) ? rock * bump.applyAsDouble(at) : water);
    VelocityModel.Builder model =
        VelocityModel.gridded(grid()).set(Property.VP, values.apply(1500.0, 2200.0));
    if (has("CONSTANT")) {
      return model.set(Property.DENSITY, 1000).build();
    }
    model.set(Property.DENSITY, values.apply(1000.0, 2000.0));
    if (isSolid()) {
      model.set(Property.VS, values.apply(0.0, 1250.0));
    }
    if (has("WITH_Q")) {
      model.set(isSolid() ? Property.QS : Property.QP, 25).referenceFrequency(9);
    }
    if (has("VTI")) {
      model.set(Property.EPSILON, 0.15).set(Property.DELTA, 0.05).set(Property.GAMMA, 0.1);
    }
    return model.build();
  }

  ModelBounds bounds() {
    ModelBounds bounds = ModelBounds.of(Property.VP, 1900, 2900);
    bounds = has("CONSTANT") ? bounds : bounds.and(Property.DENSITY, 1700, 2600);
    return isSolid() ? bounds.and(Property.VS, 1050, 1650) : bounds;
  }

  Shot shot() {
    Vec3 end = grid().end();
    Function<double[], Vec3> at = f -> new Vec3(f[0] * end.x(), f[1] * end.y(), f[2] * end.z());
    Vec3 shallow = at.apply(new double[] {0.12, 0.3, 0.09});
    Vec3 deep = at.apply(new double[] {0.2, 0.6, 0.8});
    List<Source> sources = new ArrayList<>();
    if (!isSolid() || !isFree(shallow)) {
      sources.add(Source.pressure(shallow, WAVELET));
    }
    if (!has("CONSTANT")) {
      Vec3 force = new Vec3(3, has("SH") || has("3D") ? 2 : 0, 5);
      sources.add(new Source.Force(has("SH") ? new Vec3(shallow.x(), 0, 0) : deep, WAVELET, force));
    }
    if (isSolid()) {
      sources.add(new Source.Moment(deep, WAVELET, 200, 100, -150, 0, 250, 0));
    }
    List<Receiver> receivers =
        new ArrayList<>(
            Receiver.line(
                "L",
                at.apply(new double[] {0.7, 0.8, 0.1}),
                at.apply(new double[] {1, 0.8, 0.1}),
                5,
                has("CONSTANT") || !isFree(shallow) ? Recording.PRESSURE : Recording.VELOCITY));
    for (Recording kind :
        has("CONSTANT")
            ? List.of(Recording.PRESSURE)
            : Recording.KEYS.stream().map(Recording::named).toList()) {
      double depth = kind == Recording.DISPLACEMENT && isSolid() && isFree(shallow) ? 0 : 0.9;
      receivers.add(new Receiver(kind.key(), at.apply(new double[] {0.9, 0.2, depth}), kind));
    }
    return new Shot(sources, receivers);
  }

  DifferentiablePlan plan() {
    Domain box = Domain.covering(grid());
    Domain domain = this == CONSTANT_DENSITY || this == VTI_WITH_Q ? box.withAbsorbingTop() : box;
    EarthModel model = Models.within(model(), domain, _ -> {});
    Shot shot = new Siting(domain, model).place(shot());
    var problem =
        new Problem(
            domain,
            TimeAxis.of(has("3D") ? 0.3 : 0.5, 0.01),
            model,
            9,
            shot.sources(),
            shot.receivers());
    var accuracy =
        new Accuracy(
            0.1,
            OptionalDouble.of(has("3D") ? 40 : 24),
            OptionalInt.of(has("3D") ? 4 : 6),
            OptionalDouble.empty(),
            OptionalInt.of(has("3D") ? 4 : 6));
    return new DifferentiablePlan(problem, List.of(shot), model(), bounds(), accuracy);
  }
}
