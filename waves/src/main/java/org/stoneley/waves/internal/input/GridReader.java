package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.GridFile;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MaterialRules;
import org.stoneley.earth.internal.MaterialRules.Fault;
import org.stoneley.earth.internal.ModelUnits;
import org.stoneley.earth.internal.Samples;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.problem.Domain;

/**
 * Reads {@code [model.grid]}, and keeps only the samples that the domain touches. So a survey's
 * null values do no harm outside the domain.
 */
final class GridReader {
  /** Stands for no loss in a file, since infinity cannot be interpolated. */
  private static final double HIGHEST_Q = 1e6;

  /** In samples: how far rounding may put the domain's edge past the grid's. */
  private static final double SLACK = 1e-6;

  private final TomlTable table;
  private final Domain domain;
  private final Vec3 origin;
  private final Vec3 spacing;
  private final int @Nullable [] shape;
  private final int[] counts = {1, 1, 1};
  private final int[] first = new int[3];
  private final int[] last = new int[3];

  private GridReader(TomlTable table, Domain domain) {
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

  static GriddedModel read(TomlTable table, ModelUnits units, Domain domain) {
    return new GridReader(table, domain).model(units);
  }

  static Vec3 spacing(TomlTable table) {
    Vec3 spacing = table.vector("spacing");
    if (!(spacing.x() > 0 && spacing.y() > 0 && spacing.z() > 0)) {
      throw table.error(
          "spacing", "found " + show(spacing) + ". Give three distances above 0, in metres.");
    }
    return spacing;
  }

  private GriddedModel model(ModelUnits units) {
    table.byDefault("vs", 0);
    if (table.has("qs") && !table.isText("vs") && table.number("vs") == 0) {
      throw table.error("qs", MaterialReader.QS_WITHOUT_VS);
    }
    Samples vp = property("vp", units.speed());
    Samples vs = property("vs", units.speed());
    Samples density = property("density", units.density());
    Samples qp = quality("qp");
    Samples qs = quality("qs");
    Samples nonlinearity = optional("nonlinearity");
    Samples absorption = optional("absorption");
    GriddedModel.Fabric fabric = fabric(vs);
    Vec3 corner =
        origin.plus(
            new Vec3(first[0] * spacing.x(), first[1] * spacing.y(), first[2] * spacing.z()));
    checkSamples(
        new GriddedModel(
            corner, spacing, vp, vs, density, qp, qs, nonlinearity, absorption, fabric));
    Optional<Fault> doubt = units.doubt(Material.lossless(vp.max(), vs.max(), density.max()));
    if (doubt.isPresent()) {
      throw table.error(doubt.get().property(), doubt.get().message() + hint(doubt.get()));
    }
    // Files hold 0 for qs in water, which must not be blended into the rock beside it.
    qs = qs.filled(q -> !(q >= MaterialRules.LOWEST_Q));
    return new GriddedModel(
        corner, spacing, vp, vs, density, qp, qs, nonlinearity, absorption, fabric);
  }

  private GriddedModel.@Nullable Fabric fabric(Samples vs) {
    if (MaterialReader.THOMSEN.stream().noneMatch(table::has)) {
      table.refuse(
          MaterialReader.AXIS,
          "an isotropic model has no axis. Add epsilon, delta or gamma, or remove this key.");
      return null;
    }
    if (vs.max() == 0) {
      throw table.error(
          "vs", "only a solid can be anisotropic. Give vs, the shear speed along the axis.");
    }
    return new GriddedModel.Fabric(
        optional("epsilon"),
        optional("delta"),
        optional("gamma"),
        optional("tilt"),
        optional("azimuth"));
  }

  private Samples optional(String key) {
    return table.has(key) ? property(key, 1) : Samples.constant(0);
  }

  private Samples quality(String key) {
    return table.isText(key)
        ? load(key, q -> Math.min(q, HIGHEST_Q))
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
    double start = origin.get(axis);
    double step = spacing.get(axis);
    double low = (domain.low().get(axis) - start) / step;
    double high = (domain.high().get(axis) - start) / step;
    if (low < -SLACK || high > counts[axis] - 1 + SLACK) {
      throw table.error(
          key,
          "the grid does not cover the domain. Along %s its %s samples run from %s to %s m, and the domain from %s to %s m. Shrink the domain, or correct origin, spacing or shape, which are in metres."
              .formatted(
                  "xyz".charAt(axis),
                  counts[axis],
                  show(start),
                  show(start + (counts[axis] - 1) * step),
                  show(domain.low().get(axis)),
                  show(domain.high().get(axis))));
    }
    first[axis] = (int) Math.floor(low + SLACK);
    last[axis] = Math.max(first[axis], (int) Math.ceil(high - SLACK));
  }

  private void checkSamples(GriddedModel model) {
    int nx = model.count(0);
    int ny = model.count(1);
    int nz = model.count(2);

    for (int i = 0; i < nx; i++) {
      for (int j = 0; j < ny; j++) {
        for (int k = 0; k < nz; k++) {
          Material material = model.sample(i, j, k);
          double qp = model.qp().get(i, j, k);
          Optional<Fault> fault =
              MaterialRules.fault(material, qp < HIGHEST_Q ? qp : Double.POSITIVE_INFINITY);
          if (fault.isPresent()) {
            throw table.error(
                fault.get().property(),
                where(model, i, j, k) + fault.get().message() + hint(fault.get()));
          }
        }
      }
    }
  }

  /** Floats of another size or byte order read as nonsense, so a fault may be the file's. */
  private String hint(Fault fault) {
    boolean raw = table.isText(fault.property()) && table.file(fault.property(), GridFile::isRaw);
    return raw ? " A raw file must hold little-endian float32, with z fastest." : "";
  }

  private String where(GriddedModel model, int i, int j, int k) {
    return "at sample [%s, %s, %s], which lies at %s m, "
        .formatted(first[0] + i, first[1] + j, first[2] + k, show(model.position(i, j, k)));
  }
}
