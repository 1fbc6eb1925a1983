package org.stoneley.waves.internal.input;

import static org.stoneley.earth.internal.Numbers.show;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MaterialRules;
import org.stoneley.earth.internal.Plane;
import org.stoneley.earth.internal.Units;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.problem.Domain;

/** Reads {@code [model]} and its layers. */
final class ModelReader {
  static final String QS_WITHOUT_VS =
      "a fluid has no shear waves to damp. Give vs, or use qp in place of qs.";
  static final String BULK_GAIN =
      "qp is so far above qs that compression gains energy, which can make a run grow. An absent qp is infinite; keep qp under 0.75 (vp/vs)^2 qs.";

  private static final int MAX_LAYERS = 1000;

  private ModelReader() {}

  static EarthModel read(TomlTable model, Domain domain) {
    for (String key : List.of("earth", "attenuation", "gravity")) {
      if (model.has(key)) {
        throw model.error(key, "this key is for a globe. A box takes layers or a grid.");
      }
    }
    model.allow("layers", "grid", "reference_frequency", "units");
    if (model.oneOf("layers", "grid").equals("layers")) {
      return layers(model.tables("layers", MAX_LAYERS), units(model), domain);
    }
    TomlTable grid = model.table("grid");
    if (grid.has("units") && model.has("units")) {
      throw grid.error("units", "[model] has units too. Keep one of the two.");
    }
    return GridReader.read(grid, units(grid.has("units") ? grid : model), domain);
  }

  /** The frequency in Hz, or 0 if a lossless model gives none. */
  static double referenceFrequency(TomlTable table, EarthModel model) {
    if (table.has("reference_frequency")) {
      return table.positive("reference_frequency");
    }
    DoubleStream qualities =
        switch (model) {
          case LayeredModel layered ->
              layered.layers().stream().flatMapToDouble(m -> DoubleStream.of(m.qp(), m.qs()));
          case GriddedModel grid -> DoubleStream.of(grid.qp().min(), grid.qs().min());
          default -> DoubleStream.empty();
        };
    if (qualities.anyMatch(Double::isFinite)) {
      throw table.error(
          "reference_frequency",
          "missing. With Q, speeds depend on frequency: under [model], give the frequency in Hz at which they hold.");
    }
    return 0;
  }

  private static Units units(TomlTable table) {
    if (!table.has("units")) {
      return new Units(List.of());
    }
    List<String> declared =
        table.choices(
            "units", Stream.concat(Units.SPEEDS.stream(), Units.DENSITIES.stream()).toList());
    long speeds = declared.stream().filter(Units.SPEEDS::contains).count();
    if (speeds > 1 || declared.size() - speeds > 1) {
      throw table.error("units", "give at most one unit of speed and one of density.");
    }
    return new Units(declared);
  }

  private static LayeredModel layers(List<TomlTable> tables, Units units, Domain domain) {
    List<Material> layers = new ArrayList<>();
    List<Plane> tops = new ArrayList<>();
    for (TomlTable layer : tables) {
      layer.allow("top", "vp", "vs", "density", "qp", "qs");
      if (!layers.isEmpty()) {
        tops.add(top(layer, tops, domain));
      } else if (layer.has("top")
          && (layer.isTable("top") || layer.number("top") > domain.low().z())) {
        throw layer.error(
            "top",
            "the first layer must reach the top of the domain. Remove its top; layers go from the top down.");
      }
      layers.add(material(layer, units));
    }
    return new LayeredModel(layers, List.copyOf(tops));
  }

  private static Material material(TomlTable layer, Units units) {
    double vs = layer.byDefault("vs", 0).number("vs") * units.speed();
    Material material =
        new Material(
            layer.number("vp") * units.speed(),
            vs,
            layer.number("density") * units.density(),
            layer.quality("qp"),
            vs == 0 ? Double.POSITIVE_INFINITY : layer.quality("qs"));
    // Tables of Earth models give water a qs of 0.
    if (material.isFluid() && Double.isFinite(layer.quality("qs")) && layer.quality("qs") != 0) {
      throw layer.error("qs", QS_WITHOUT_VS);
    }
    MaterialRules.fault(material)
        .or(() -> units.doubt(material))
        .ifPresent(fault -> {
          throw layer.error(fault.property(), fault.message());
        });
    if (MaterialRules.hasBulkGain(material)) {
      layer.warn("qs", BULK_GAIN);
    }
    return material;
  }

  private static Plane top(TomlTable layer, List<Plane> earlier, Domain domain) {
    Plane top =
        layer.isTable("top") ? plane(layer.table("top")) : Plane.atDepth(layer.number("top"));
    for (int i = 0; i < earlier.size(); i++) {
      Plane other = earlier.get(i);
      if (corners(domain).allMatch(corner -> top.depthAt(corner) <= other.depthAt(corner))) {
        throw layer.error(
            "top",
            "this is nowhere below the top of layer %s, which it would hide. List the layers from the top down; z points down."
                .formatted(i + 2));
      }
    }
    DoubleSummaryStatistics depths = corners(domain).mapToDouble(top::depthAt).summaryStatistics();
    if (depths.getMin() > domain.high().z() || depths.getMax() < domain.low().z()) {
      layer.warn(
          "top",
          "this interface lies outside the domain (z from %s to %s m), so the traces will lack its echoes."
              .formatted(show(domain.low().z()), show(domain.high().z())));
    }
    return top;
  }

  private static Plane plane(TomlTable top) {
    Vec3 normal = top.allow("point", "normal").vector("normal");
    Vec3 unit = normal.times(Math.signum(normal.z()) / normal.length());
    if (!(unit.z() >= 1e-6)) {
      throw top.error(
          "normal",
          "a layer's top cannot be vertical. Give the normal a z component, as in [-0.3, 0, 1].");
    }
    return new Plane(top.vector("point"), unit);
  }

  private static Stream<Vec3> corners(Domain domain) {
    Vec3 low = domain.low();
    Vec3 high = domain.high();
    return Stream.of(low, high, new Vec3(low.x(), high.y(), 0), new Vec3(high.x(), low.y(), 0));
  }
}
