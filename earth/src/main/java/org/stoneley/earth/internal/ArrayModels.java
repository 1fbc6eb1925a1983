package org.stoneley.earth.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Require;
import org.stoneley.formats.BadValueException;

/**
 * Makes and checks models from a program's arrays. Properties go by their keys in case files, and
 * each array holds one value, or one for each layer or sample.
 */
public final class ArrayModels {
  private static final int MOST_LAYERS = 1000;

  private ArrayModels() {}

  /** Checks layers, and says whether any has Q. */
  public static boolean checkLayers(
      List<Surface> tops, Map<String, double[]> arrays, boolean surelySi, double absorptionPower) {
    requireBasics(arrays.keySet());
    Require.between("layers", tops.size() + 1, 1, MOST_LAYERS);
    for (Surface top : tops) {
      if (top instanceof Plane(Vec3 point, Vec3 normal)) {
        Require.finite("top", point);
        if (!(Math.abs(normal.length() - 1) < 1e-9 && normal.z() > 0)) {
          throw new BadValueException(
              "top", "a plane needs a unit normal that points down. Use Plane.through.");
        }
      }
    }
    List<Material> layers = layered(tops, arrays).layers();
    for (int n = 0; n < layers.size(); n++) {
      String where = layers.size() == 1 ? "" : "in layer " + (n + 1) + ", ";
      int layer = n;
      MaterialRules.anisotropyFault(key -> value(arrays, key, layer, 0))
          .ifPresent(fault -> {
            throw fault.refusal(where);
          });
      MaterialRules.require(
          layers.get(n),
          value(arrays, "qp", n, Double.POSITIVE_INFINITY),
          ModelUnits.ofArrays(surelySi),
          where);
    }
    if (arrays.containsKey("qs") && layers.stream().allMatch(Material::isFluid)) {
      throw new BadValueException("qs", MaterialRules.QS_WITHOUT_VS);
    }
    requirePower(layers.stream().anyMatch(layer -> layer.absorption() > 0), absorptionPower);
    return layers.stream().anyMatch(Material::hasQ);
  }

  public static LayeredModel layered(List<Surface> tops, Map<String, double[]> arrays) {
    List<Material> layers = new ArrayList<>();
    for (int n = 0; n <= tops.size(); n++) {
      int layer = n;
      layers.add(material((key, absent) -> value(arrays, key, layer, absent)));
    }
    return new LayeredModel(layers, tops);
  }

  private static Material material(ToDoubleBiFunction<String, Double> given) {
    double vp = given.applyAsDouble("vp", 0.0);
    double vs = given.applyAsDouble("vs", 0.0);
    double density = given.applyAsDouble("density", 0.0);
    double qp = given.applyAsDouble("qp", Double.POSITIVE_INFINITY);
    double qs =
        vs == 0 ? Double.POSITIVE_INFINITY : given.applyAsDouble("qs", Double.POSITIVE_INFINITY);
    double[] thomsen =
        Stream.of("epsilon", "delta", "gamma")
            .mapToDouble(key -> given.applyAsDouble(key, 0.0))
            .toArray();
    Material material = new Material(vp, vs, density, qp, qs);
    if (thomsen[0] != 0 || thomsen[1] != 0 || thomsen[2] != 0) {
      if (vs == 0) {
        throw new BadValueException("vs", MaterialRules.ANISOTROPIC_FLUID);
      }
      Anisotropy stiffness =
          Anisotropy.thomsen(density, vp, vs, thomsen[0], thomsen[1], thomsen[2])
              .tilted(given.applyAsDouble("tilt", 0.0), given.applyAsDouble("azimuth", 0.0));
      material = Material.anisotropic(stiffness, density, qp, qs);
    }
    return material.withUltrasound(
        given.applyAsDouble("nonlinearity", 0.0), given.applyAsDouble("absorption", 0.0));
  }

  private static double value(Map<String, double[]> arrays, String key, int layer, double absent) {
    double[] values = arrays.get(key);
    return values == null ? absent : values[values.length == 1 ? 0 : layer];
  }

  /** Checks every sample of a grid, and says whether it has Q. */
  public static boolean checkGrid(
      Vec3 origin,
      Vec3 spacing,
      int[] counts,
      Map<String, float[]> arrays,
      boolean surelySi,
      double absorptionPower) {
    requireBasics(arrays.keySet());
    int[] first = new int[3];
    GriddedModel model = part(origin, spacing, counts, arrays, first, counts);
    boolean solid = model.vs().max() > 0;
    if (arrays.containsKey("qs") && model.vs().max() == 0) {
      throw new BadValueException("qs", MaterialRules.QS_WITHOUT_VS);
    }
    GridRules.check(model, first, ModelUnits.ofArrays(surelySi));
    requirePower(model.absorption().max() > 0, absorptionPower);
    return Double.isFinite(model.qp().min()) || (solid && Double.isFinite(model.qs().min()));
  }

  /** The samples of a checked grid that a box touches, as a case file's reader keeps them. */
  public static GriddedModel gridded(
      Vec3 origin, Vec3 spacing, int[] counts, Map<String, float[]> arrays, Vec3 low, Vec3 high) {
    int[] first = new int[3];
    int[] size = {1, 1, 1};
    boolean varies = arrays.values().stream().anyMatch(values -> values.length > 1);
    for (int axis = 0; axis < 3; axis++) {
      if (varies && counts[axis] > 1) {
        GridRules.Window window =
            GridRules.window("model", axis, origin, spacing, counts[axis], low, high);
        first[axis] = window.first();
        size[axis] = window.last() - window.first() + 1;
      }
    }
    return GridRules.withQsOfSolids(part(origin, spacing, counts, arrays, first, size));
  }

  private static GriddedModel part(
      Vec3 origin,
      Vec3 spacing,
      int[] counts,
      Map<String, float[]> arrays,
      int[] first,
      int[] size) {
    Vec3 corner =
        origin.plus(
            new Vec3(first[0] * spacing.x(), first[1] * spacing.y(), first[2] * spacing.z()));
    return GridRules.assemble(
        corner,
        spacing,
        key -> {
          float[] values = arrays.get(key);
          if (values == null || values.length == 1) {
            return values == null ? null : Samples.constant(values[0]);
          }
          boolean quality = key.equals("qp") || key.equals("qs");
          if (!quality && IntStream.range(0, 3).allMatch(axis -> size[axis] == counts[axis])) {
            return new Samples(counts[0], counts[1], counts[2], values);
          }
          float[] kept = new float[size[0] * size[1] * size[2]];
          for (int column = 0; column < size[0] * size[1]; column++) {
            int from = (first[0] + column / size[1]) * counts[1] + first[1] + column % size[1];
            System.arraycopy(values, from * counts[2] + first[2], kept, column * size[2], size[2]);
          }
          for (int n = 0; quality && n < kept.length; n++) {
            kept[n] = (float) Math.min(kept[n], GridRules.HIGHEST_Q);
          }
          return new Samples(size[0], size[1], size[2], kept);
        });
  }

  private static void requireBasics(Set<String> keys) {
    for (String key : List.of("vp", "density")) {
      if (!keys.contains(key)) {
        throw new BadValueException(key, "missing. Every model needs vp and density.");
      }
    }
    for (String key : List.of("tilt", "azimuth")) {
      if (keys.contains(key) && Stream.of("epsilon", "delta", "gamma").noneMatch(keys::contains)) {
        throw new BadValueException(key, MaterialRules.NO_AXIS);
      }
    }
  }

  private static void requirePower(boolean absorbs, double power) {
    if (absorbs && Double.isNaN(power)) {
      throw new BadValueException(
          "absorption_power",
          "missing. Absorption grows as frequency to a power y: give y, which is 2 for water and near 1.1 for tissue.");
    }
  }
}
