package org.stoneley.waves.internal.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.earth.internal.ModelUnits;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.LayerOrder;

/** Reads {@code [model]} and its layers. */
final class ModelReader {
  private static final int MAX_LAYERS = 1000;

  private ModelReader() {}

  /** Reads a model that fills a box. */
  static EarthModel read(TomlTable model, Domain domain) {
    if (form(model).equals("layers")) {
      return layers(model.tables("layers", MAX_LAYERS), units(model), domain);
    }
    return grid(model, domain, false);
  }

  /** Reads a model that must be a grid, with its samples outside the domain too. */
  static GriddedModel readWholeGrid(TomlTable model, Domain domain) {
    if (!form(model).equals("grid")) {
      throw model.error(form(model), "an image lies on a grid. Give the model as [model.grid].");
    }
    return grid(model, domain, true);
  }

  private static GriddedModel grid(TomlTable model, Domain domain, boolean whole) {
    TomlTable grid = model.table("grid");
    if (grid.has("units") && model.has("units")) {
      throw grid.error("units", "[model] has units too. Keep one of the two.");
    }
    return GridReader.read(grid, units(grid.has("units") ? grid : model), domain, whole);
  }

  static MeshModel readMesh(TomlTable model) {
    form(model);
    return MeshReader.read(model.table("mesh"), units(model));
  }

  private static String form(TomlTable model) {
    model.refuse(
        List.of("earth", "attenuation", "gravity"),
        "this key is for a globe. A box takes layers or a grid.");
    model.allow("layers", "grid", "mesh", "reference_frequency", "absorption_power", "units");
    return model.oneOf("layers", "grid", "mesh");
  }

  /** The frequency in Hz, or 0 if a lossless model gives none. */
  static double referenceFrequency(TomlTable table, Set<Feature> features) {
    if (table.has("reference_frequency")) {
      return table.positive("reference_frequency");
    }
    if (features.contains(Feature.CONSTANT_Q)) {
      throw table.error(
          "reference_frequency",
          "missing. With Q, speeds depend on frequency: under [model], give the frequency in Hz at which they hold.");
    }
    return 0;
  }

  /** The power law's exponent, or 0 if the model has no such law. */
  static double absorptionPower(TomlTable table, Set<Feature> features) {
    if (features.contains(Feature.POWER_LAW) && !table.has("absorption_power")) {
      throw table.error(
          "absorption_power",
          "missing. Absorption grows as frequency to a power y: under [model], give y, which is 2 for water and near 1.1 for tissue.");
    }
    double power = table.has("absorption_power") ? table.between("absorption_power", 0, 3) : 0;
    return features.contains(Feature.POWER_LAW) ? power : 0;
  }

  private static ModelUnits units(TomlTable table) {
    if (!table.has("units")) {
      return new ModelUnits(List.of());
    }
    List<String> declared =
        table.choices(
            "units",
            Stream.concat(ModelUnits.SPEEDS.stream(), ModelUnits.DENSITIES.stream()).toList());
    long speeds = declared.stream().filter(ModelUnits.SPEEDS::contains).count();
    if (speeds > 1 || declared.size() - speeds > 1) {
      throw table.error("units", "give at most one unit of speed and one of density.");
    }
    return new ModelUnits(declared);
  }

  private static LayeredModel layers(List<TomlTable> tables, ModelUnits units, Domain domain) {
    List<Material> layers = new ArrayList<>();
    List<Surface> tops = new ArrayList<>();
    for (TomlTable layer : tables) {
      MaterialReader.allow(layer, "top");
      if (!layers.isEmpty()) {
        tops.add(top(layer, tops, domain));
      } else if (layer.has("top")
          && (layer.isTable("top") || layer.number("top") > domain.low().z())) {
        throw layer.error(
            "top",
            "the first layer must reach the top of the domain. Remove its top; layers go from the top down.");
      }
      layers.add(MaterialReader.read(layer, units));
    }
    return new LayeredModel(layers, tops);
  }

  private static Surface top(TomlTable layer, List<Surface> earlier, Domain domain) {
    Surface top = surface(layer, domain);
    layer
        .make(() -> LayerOrder.check(top, earlier, domain))
        .ifPresent(doubt -> layer.warn("top", doubt));
    return top;
  }

  private static Surface surface(TomlTable layer, Domain domain) {
    boolean named = layer.isText("top") && !TextLine.isNumber(layer.text("top").strip());
    if (named
        || layer.length("top") > 0
        || (layer.isTable("top") && layer.table("top").has("file"))) {
      return ReliefReader.read(layer, "top", domain);
    }
    return layer.isTable("top") ? plane(layer.table("top")) : Plane.atDepth(layer.number("top"));
  }

  private static Plane plane(TomlTable top) {
    Vec3 normal = top.allow("point", "normal").vector("normal");
    return top.make(() -> Plane.through(top.vector("point"), normal));
  }
}
