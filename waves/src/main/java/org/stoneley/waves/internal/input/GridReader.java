package org.stoneley.waves.internal.input;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Require;
import org.stoneley.earth.internal.GridFile;
import org.stoneley.earth.internal.GridRules;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.MaterialRules;
import org.stoneley.earth.internal.ModelUnits;
import org.stoneley.earth.internal.Samples;
import org.stoneley.formats.BadValueException;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.Domain;

/**
 * Reads {@code [model.grid]}, and keeps only the samples that the domain touches. So a survey's
 * null values do no harm outside the domain.
 */
final class GridReader {

  private final TomlTable table;
  private final Domain domain;
  private final boolean whole;
  private final Vec3 origin;
  private final Vec3 spacing;
  private final int @Nullable [] shape;
  private final int[] counts = {1, 1, 1};
  private final int[] first = new int[3];
  private final int[] last = new int[3];

  private GridReader(TomlTable table, Domain domain, boolean whole) {
    this.whole = whole;
    this.table = table;
    this.domain = domain;
    table.allow(
        List.of("origin", "spacing", "shape", "units"),
        Stream.of(MaterialReader.PLAIN, MaterialReader.THOMSEN, MaterialReader.AXIS)
            .flatMap(List::stream)
            .toList());
    origin = table.vector("origin");
    spacing = spacing(table);
    shape = table.has("shape") ? table.shape("shape", 1L << 40) : null;
  }

  /** With {@code whole}, it keeps the samples outside the domain too. */
  static GriddedModel read(TomlTable table, ModelUnits units, Domain domain, boolean whole) {
    return new GridReader(table, domain, whole).model(units);
  }

  static Vec3 spacing(TomlTable table) {
    Vec3 spacing = Vec3.of(table.byAxis("spacing", "numbers", "", 1));
    table.check(() -> Require.spacing(spacing));
    return spacing;
  }

  static void requireDimensions(TomlTable table, String key, GridFile file) {
    if (table.is2D() && file.count(1) > 1) {
      throw table.error(
          key,
          "this file has %s samples along y, and the case is 2D. Give one section, with shape = [nx, nz]."
              .formatted(file.count(1)));
    }
  }

  private GriddedModel model(ModelUnits units) {
    table.byDefault("vs", 0);
    if (table.has("qs") && !table.isText("vs") && table.number("vs") == 0) {
      throw table.error("qs", MaterialRules.QS_WITHOUT_VS);
    }
    Map<String, Samples> given = new HashMap<>();
    given.put("vp", property("vp", units.speed()));
    given.put("vs", property("vs", units.speed()));
    given.put("density", property("density", units.density()));
    given.put("qp", quality("qp"));
    given.put("qs", quality("qs"));
    Stream.of(List.of("nonlinearity", "absorption"), MaterialReader.THOMSEN, MaterialReader.AXIS)
        .flatMap(List::stream)
        .filter(table::has)
        .forEach(key -> given.put(key, property(key, 1)));
    Vec3 corner =
        origin.plus(
            new Vec3(first[0] * spacing.x(), first[1] * spacing.y(), first[2] * spacing.z()));
    GriddedModel model = table.make(() -> GridRules.assemble(corner, spacing, given::get));
    try {
      GridRules.check(model, first, units);
    } catch (BadValueException e) {
      throw table.error(e.name(), e.reason() + hint(e.name()));
    }
    return GridRules.withQsOfSolids(model);
  }

  private Samples quality(String key) {
    return table.isText(key)
        ? load(key, q -> Math.min(q, GridRules.HIGHEST_Q))
        : Samples.constant(table.quality(key));
  }

  private Samples property(String key, double unit) {
    return table.isText(key)
        ? load(key, value -> value * unit)
        : Samples.constant(table.number(key) * unit);
  }

  private Samples load(String key, DoubleUnaryOperator convert) {
    try (GridFile file = table.file(key, path -> GridFile.open(path, shape))) {
      align(key, file);
      // Each process of an MPI run will read the part that it needs.
      return table.file(key, _ -> file.window(first, last, convert, Ranks.underMpi()));
    }
  }

  /** Finds the window on each axis that this file is the first to vary along. */
  private void align(String key, GridFile file) {
    requireDimensions(table, key, file);
    for (int axis = 0; axis < 3; axis++) {
      int count = file.count(axis);
      if (count > 1 && counts[axis] == 1) {
        counts[axis] = count;
        findWindow(key, axis);
      } else if (count > 1 && count != counts[axis]) {
        throw table.error(
            key,
            "this file has %s samples along %s, and an earlier one has %s. Put all properties on one grid."
                .formatted(count, "xyz".charAt(axis), counts[axis]));
      }
    }
  }

  private void findWindow(String key, int axis) {
    GridRules.Window window =
        table.make(() ->
            GridRules.window(
                key, axis, origin, spacing, counts[axis], domain.low(), domain.high()));
    first[axis] = whole ? 0 : window.first();
    last[axis] = whole ? counts[axis] - 1 : window.last();
  }

  /** Floats of another size or byte order read as nonsense, so a fault may be the file's. */
  private String hint(String key) {
    boolean raw = table.isText(key) && table.file(key, GridFile::isRaw);
    return raw ? " A raw file must hold little-endian float32, with z fastest." : "";
  }
}
