package org.stoneley.earth.internal;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadValueException;

/** Makes a gridded model from its properties, and checks it, whether they are files or arrays. */
public final class GridRules {
  /** Stands for no loss among samples, since infinity cannot be interpolated. */
  public static final double HIGHEST_Q = 1e6;

  /** In samples: how far rounding may put the domain's edge past the grid's. */
  private static final double SLACK = 1e-6;

  private GridRules() {}

  /** The first and the last sample that a domain touches along an axis. */
  public record Window(int first, int last) {}

  /** Finds the window, or refuses a property whose samples do not cover the domain. */
  public static Window window(
      String property, int axis, Vec3 origin, Vec3 spacing, int count, Vec3 low, Vec3 high) {
    double start = origin.get(axis);
    double step = spacing.get(axis);
    double from = (low.get(axis) - start) / step;
    double to = (high.get(axis) - start) / step;
    if (from < -SLACK || to > count - 1 + SLACK) {
      throw new BadValueException(
          property,
          "the grid does not cover the domain. Along %s its %s samples run from %s to %s m, and the domain from %s to %s m. Shrink the domain, or correct origin, spacing or shape, which are in metres."
              .formatted(
                  "xyz".charAt(axis),
                  count,
                  show(start),
                  show(start + (count - 1) * step),
                  show(low.get(axis)),
                  show(high.get(axis))));
    }
    int first = (int) Math.floor(from + SLACK);
    return new Window(first, Math.max(first, (int) Math.ceil(to - SLACK)));
  }

  /**
   * The model as given, unchecked.
   *
   * @param given the samples of a key of {@code [model.grid]}, or null for its default
   */
  public static GriddedModel assemble(
      Vec3 corner, Vec3 spacing, Function<String, @Nullable Samples> given) {
    Function<String, Samples> optional = key -> orElse(given.apply(key), 0);
    Samples vp = optional.apply("vp");
    Samples vs = optional.apply("vs");
    Samples density = optional.apply("density");
    Samples qp = orElse(given.apply("qp"), Double.POSITIVE_INFINITY);
    Samples qs = orElse(given.apply("qs"), Double.POSITIVE_INFINITY);
    Samples nonlinearity = optional.apply("nonlinearity");
    Samples absorption = optional.apply("absorption");
    Samples epsilon = given.apply("epsilon");
    Samples delta = given.apply("delta");
    Samples gamma = given.apply("gamma");
    Samples tilt = given.apply("tilt");
    Samples azimuth = given.apply("azimuth");
    boolean anisotropic = epsilon != null || delta != null || gamma != null;
    if (!anisotropic && (tilt != null || azimuth != null)) {
      throw new BadValueException(tilt != null ? "tilt" : "azimuth", MaterialRules.NO_AXIS);
    }
    if (anisotropic && vs.max() == 0) {
      throw new BadValueException("vs", MaterialRules.ANISOTROPIC_FLUID);
    }
    GriddedModel.GriddedAnisotropy anisotropy =
        anisotropic
            ? new GriddedModel.GriddedAnisotropy(
                orElse(epsilon, 0),
                orElse(delta, 0),
                orElse(gamma, 0),
                orElse(tilt, 0),
                orElse(azimuth, 0))
            : null;
    return new GriddedModel(
        corner, spacing, vp, vs, density, qp, qs, nonlinearity, absorption, anisotropy);
  }

  /**
   * Refuses the first impossible sample, and then values that are plainly in other units.
   *
   * @param first the indices of the model's first sample in the user's grid
   */
  public static void check(GriddedModel model, int[] first, ModelUnits units) {
    int nx = model.count(0);
    int ny = model.count(1);
    int nz = model.count(2);
    for (int i = 0; i < nx; i++) {
      for (int j = 0; j < ny; j++) {
        for (int k = 0; k < nz; k++) {
          double qp = model.qp().get(i, j, k);
          MaterialRules.Fault fault =
              MaterialRules.fault(
                      model.sample(i, j, k), qp < HIGHEST_Q ? qp : Double.POSITIVE_INFINITY)
                  .orElse(null);
          if (fault != null) {
            throw anisotropyFault(model, i, j, k)
                .orElse(fault)
                .refusal(
                    "at sample [%s, %s, %s], which lies at %s m, "
                        .formatted(
                            first[0] + i,
                            first[1] + j,
                            first[2] + k,
                            show(model.position(i, j, k))));
          }
        }
      }
    }
    units
        .doubt(Material.lossless(model.vp().max(), model.vs().max(), model.density().max()))
        .ifPresent(doubt -> {
          throw doubt.refusal("");
        });
  }

  private static Optional<MaterialRules.Fault> anisotropyFault(
      GriddedModel model, int i, int j, int k) {
    GriddedModel.GriddedAnisotropy given = model.anisotropy();
    if (given == null) {
      return Optional.empty();
    }
    Map<String, Samples> byKey =
        Map.of(
            "epsilon",
            given.epsilon(),
            "delta",
            given.delta(),
            "gamma",
            given.gamma(),
            "tilt",
            given.tilt(),
            "azimuth",
            given.azimuth());
    return MaterialRules.anisotropyFault(
        key -> Objects.requireNonNull(byKey.get(key)).get(i, j, k));
  }

  /** Grids hold 0 for qs in water, which must not be blended into the rock beside it. */
  public static GriddedModel withQsOfSolids(GriddedModel model) {
    return new GriddedModel(
        model.origin(),
        model.spacing(),
        model.vp(),
        model.vs(),
        model.density(),
        model.qp(),
        model.qs().filled(q -> !(q >= MaterialRules.LOWEST_Q)),
        model.nonlinearity(),
        model.absorption(),
        model.anisotropy());
  }

  private static Samples orElse(@Nullable Samples samples, double value) {
    return samples == null ? Samples.constant(value) : samples;
  }
}
