package org.stoneley.waves.internal.input;

import java.util.List;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.propagation.Domain;

/** Reads {@code [domain]} and the model that fills it. */
final class DomainReader {
  private DomainReader() {}

  static Placement read(TomlTable root) {
    if (root.isTable("model") && root.table("model").has("mesh")) {
      root.refuse(
          List.of("domain"),
          "a mesh is its own domain. Remove this table, and give the boundaries under [model.mesh].");
      MeshModel mesh = ModelReader.readMesh(root.table("model"));
      return new Placement(
          root.table("model").at("mesh", () -> new Domain(mesh.low(), mesh.high(), false)), mesh);
    }
    Domain domain = box(root.table("domain"));
    return new Placement(domain, ModelReader.read(root.table("model"), domain));
  }

  static Domain box(TomlTable table) {
    table.allow("x", "y", "z", "top", "shape", "topography");
    double[] x = range(table, "x");
    if (!table.has("y")) {
      table.become2D();
    }
    double[] y = table.is2D() ? new double[2] : range(table, "y");
    if (!table.is2D() && y[0] == y[1]) {
      throw table.error(
          "y", "the domain has no width. Give [low, high], or remove y for a 2D case.");
    }
    double[] z = range(table, "z");
    String top = table.byDefault("top", "free").choice("top", "free", "absorbing");
    Domain box =
        table.make(() ->
            new Domain(new Vec3(x[0], y[0], z[0]), new Vec3(x[1], y[1], z[1]), top.equals("free")));
    return table.has("topography") ? underGround(table, box) : box;
  }

  private static Domain underGround(TomlTable table, Domain box) {
    if (!box.freeTop()) {
      throw table.error("top", "topography is a free surface. Remove this key.");
    }
    Surface ground = ReliefReader.read(table, "topography", box);
    return table.make(() -> box.withTopography(ground));
  }

  private static double[] range(TomlTable table, String axis) {
    return table.numbers(axis, 2, "two numbers in metres, [low, high]");
  }
}
