package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.earth.internal.SplineSurface;
import org.stoneley.propagation.internal.problem.Domain;

/** Reads {@code [domain]} and the model that fills it. */
final class DomainReader {
  private DomainReader() {}

  static Placement read(TomlTable root) {
    if (root.isTable("model") && root.table("model").has("mesh")) {
      root.refuse(
          List.of("domain"),
          "a mesh is its own domain. Remove this table, and give the boundaries under [model.mesh].");
      MeshModel mesh = ModelReader.readMesh(root.table("model"));
      return new Placement(new Domain(mesh.low(), mesh.high(), false), mesh);
    }
    Domain domain = box(root.table("domain"));
    return new Placement(domain, ModelReader.read(root.table("model"), domain));
  }

  private static Domain box(TomlTable table) {
    table.allow("x", "y", "z", "top", "shape", "topography");
    double[] x = range(table, "x");
    double[] y = range(table, "y");
    double[] z = range(table, "z");
    String top = table.byDefault("top", "free").choice("top", "free", "absorbing");
    Domain box =
        new Domain(new Vec3(x[0], y[0], z[0]), new Vec3(x[1], y[1], z[1]), top.equals("free"));
    return table.has("topography") ? underGround(table, box) : box;
  }

  private static Domain underGround(TomlTable table, Domain box) {
    if (!box.freeTop()) {
      throw table.error("top", "topography is a free surface. Remove this key.");
    }
    SplineSurface ground = ReliefReader.read(table.fileTable("topography"), box);
    DoubleSummaryStatistics depths =
        box.places(List.of(ground)).mapToDouble(ground::depthAt).summaryStatistics();
    if (depths.getMax() >= box.high().z()) {
      throw table.error(
          "topography",
          "the ground sinks to z = %s m, and the domain ends at %s m. Deepen the domain; z points down, and is minus the elevation."
              .formatted(show(depths.getMax()), show(box.high().z())));
    }
    return new Domain(
        new Vec3(box.low().x(), box.low().y(), depths.getMin()), box.high(), true, ground);
  }

  private static double[] range(TomlTable table, String axis) {
    double[] range = table.numbers(axis, 2, "two numbers in metres, [low, high]");
    if (!(range[0] < range[1] && range[1] - range[0] <= 1e9)) {
      throw table.error(
          axis,
          "found [%s, %s]. Give [low, high] with low under high, 1e9 m apart at most; z points down."
              .formatted(show(range[0]), show(range[1])));
    }
    return range;
  }
}
