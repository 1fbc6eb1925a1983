package org.stoneley.waves.internal.input;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.stoneley.earth.internal.CellShape;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.earth.internal.MeshModel.Boundary;
import org.stoneley.earth.internal.MeshModel.Items;
import org.stoneley.earth.internal.ModelUnits;
import org.stoneley.formats.internal.gmsh.Gmsh;
import org.stoneley.formats.internal.gmsh.Gmsh.Block;

/** Reads {@code [model.mesh]}: a Gmsh file, with materials and boundaries by physical group. */
final class MeshReader {
  private static final int MAX_MATERIALS = 10_000;

  private final TomlTable table;
  private final Gmsh mesh;

  private MeshReader(TomlTable table) {
    this.table = table.allow("file", "scale", "axes", "materials", "free", "absorbing", "others");
    mesh = table.file("file", Gmsh::read);
  }

  static MeshModel read(TomlTable table, ModelUnits units) {
    return new MeshReader(table).model(units);
  }

  private MeshModel model(ModelUnits units) {
    CellShape shape = shape();
    List<TomlTable> tables = table.tables("materials", MAX_MATERIALS);
    List<Material> materials =
        tables.stream()
            .map(t -> MaterialReader.read(MaterialReader.allow(t, "group"), units))
            .toList();
    Boundary others =
        table.has("others")
            ? Boundary.valueOf(table.choice("others", "free", "absorbing").toUpperCase(Locale.ROOT))
            : null;
    if (others == null && !table.has("free") && !table.has("absorbing")) {
      throw table.error(
          "",
          "say what the outer faces do: list physical surfaces under free and absorbing, or set others = \"free\" or \"absorbing\".");
    }
    return new MeshModel(
        shape, coordinates(), cells(tables, shape), materials, faces(shape), others);
  }

  private CellShape shape() {
    Block first = mesh.blocks(3).getFirst();
    for (Block block : mesh.blocks(3)) {
      if (block.type() != first.type()) {
        throw table.error(
            "file",
            "element %s is a %s, and element %s a %s. Use one kind of cell."
                .formatted(
                    first.numbers()[0],
                    first.type().noun(),
                    block.numbers()[0],
                    block.type().noun()));
      }
    }
    return CellShape.valueOf(first.type().name());
  }

  /** Both sets of axes are right-handed, so no cell turns inside out. */
  private double[] coordinates() {
    double scale = table.byDefault("scale", 1).between("scale", 1e-9, 1e6);
    boolean up =
        table
            .byDefault("axes", "north-east-down")
            .choice("axes", "north-east-down", "east-north-up")
            .endsWith("up");
    double[] given = mesh.xyz();
    double[] xyz = new double[given.length];
    Arrays.setAll(
        xyz,
        n ->
            scale
                * (!up ? given[n] : n % 3 == 2 ? 0 - given[n] : given[n % 3 == 0 ? n + 1 : n - 1]));
    return xyz;
  }

  private Items cells(List<TomlTable> tables, CellShape shape) {
    if (tables.size() == 1 && !tables.getFirst().has("group")) {
      return items(3, shape.nodes(), _ -> 0);
    }
    Map<Integer, Integer> materials = new HashMap<>();
    for (int i = 0; i < tables.size(); i++) {
      assign(tables.get(i), "group", 3, i, materials);
    }
    return items(
        3,
        shape.nodes(),
        block -> {
          int material = kind(block, materials, "materials");
          if (material < 0) {
            throw table.error(
                "materials",
                block.groups().isEmpty()
                    ? "element %s is in no physical volume. Put every volume in one, or give a single material with no group."
                        .formatted(block.numbers()[0])
                    : "element %s is in the physical volume %s, which has no material. Add a [[model.mesh.materials]] table for it."
                        .formatted(
                            block.numbers()[0], mesh.label(3, block.groups().iterator().next())));
          }
          return material;
        });
  }

  private Items faces(CellShape shape) {
    Map<Integer, Integer> boundaries = new HashMap<>();
    for (Boundary boundary : Boundary.values()) {
      String key = boundary.name().toLowerCase(Locale.ROOT);
      if (table.has(key)) {
        assign(table, key, 2, MeshModel.BOUNDARIES.indexOf(boundary), boundaries);
      }
    }
    return items(
        2,
        shape.faceCorners(),
        block -> {
          int boundary = kind(block, boundaries, "absorbing");
          if (boundary >= 0
              && (block.type() == Gmsh.Type.TRIANGLE) != (shape == CellShape.TETRAHEDRON)) {
            throw table.error(
                "file",
                "element %s is a %s, which is no face of these cells. Mesh the surfaces to match."
                    .formatted(block.numbers()[0], block.type().noun()));
          }
          return boundary;
        });
  }

  /** Gives a value to each group that a key lists by name or by number. */
  private void assign(
      TomlTable from, String key, int dimension, int value, Map<Integer, Integer> values) {
    for (String word : from.labels(key)) {
      List<Integer> groups = mesh.groups(dimension);
      List<Integer> named =
          groups.stream()
              .filter(tag -> word.equals(mesh.names().get(new Gmsh.Group(dimension, tag))))
              .toList();
      List<Integer> tags =
          named.isEmpty()
              ? groups.stream().filter(tag -> word.equals(tag.toString())).toList()
              : named;
      if (tags.isEmpty()) {
        throw from.error(
            key,
            "the mesh has no physical %s \"%s\". It has %s."
                .formatted(dimension == 3 ? "volume" : "surface", word, mesh.labels(dimension)));
      }
      for (int tag : tags) {
        if (values.getOrDefault(tag, value) != value) {
          throw from.error(
              key, "the group %s is listed twice. Keep one.".formatted(mesh.label(dimension, tag)));
        }
        values.put(tag, value);
      }
    }
  }

  /** The one value that a block's groups have, or -1. */
  private int kind(Block block, Map<Integer, Integer> values, String key) {
    List<Integer> known = block.groups().stream().filter(values::containsKey).toList();
    if (known.stream().map(values::get).distinct().count() > 1) {
      throw table.error(
          key,
          "element %s is in the groups %s, which disagree. List only one of them."
              .formatted(
                  block.numbers()[0],
                  String.join(
                      " and ",
                      known.stream()
                          .map(tag -> mesh.label(block.type().dimension(), tag))
                          .toList())));
    }
    return known.isEmpty() ? -1 : values.getOrDefault(known.getFirst(), -1);
  }

  /** The elements whose kind is not -1, each with its first nodes. */
  private Items items(int dimension, int nodesEach, ToIntFunction<Block> kindOf) {
    IntStream.Builder nodes = IntStream.builder();
    LongStream.Builder numbers = LongStream.builder();
    IntStream.Builder kinds = IntStream.builder();
    for (Block block : mesh.blocks(dimension)) {
      int kind = kindOf.applyAsInt(block);
      for (int n = 0; kind >= 0 && n < block.numbers().length; n++) {
        int first = n * block.type().nodes();
        Arrays.stream(block.nodes(), first, first + nodesEach).forEach(nodes);
        numbers.add(block.numbers()[n]);
        kinds.add(kind);
      }
    }
    return new Items(nodes.build().toArray(), numbers.build().toArray(), kinds.build().toArray());
  }
}
