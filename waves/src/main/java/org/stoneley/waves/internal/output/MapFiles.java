package org.stoneley.waves.internal.output;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.vtk.Vtk;
import org.stoneley.formats.internal.vtk.Vtk.CellType;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.MapPeak;
import org.stoneley.propagation.internal.method.MeshCells;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Problem;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Writes what {@code [maps]} asks for: each map for ParaView and for scripts, and the mesh. */
public final class MapFiles {
  static final String MESH = "mesh.vtu";

  /** Gmsh's node for each of VTK's in a hexahedron of 27. Their corners agree. */
  private static final int[] FROM_GMSH = {
    0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 13, 9, 16, 18, 19, 17, 10, 12, 14, 15, 22, 23, 21, 24, 20, 25, 26
  };

  private final Problem problem;

  public MapFiles(Problem problem) {
    this.problem = problem;
  }

  /** The files, relative to the output directory. */
  public List<String> targets() {
    return Stream.concat(
            problem.maps().quantities().stream().flatMap(kind -> files(kind).stream()),
            problem.maps().mesh() ? Stream.of(MESH) : Stream.empty())
        .toList();
  }

  private static List<String> files(Maps.Kind kind) {
    String name = "map-" + kind.key();
    return kind == Maps.Kind.PGV
        ? List.of(name + ".vtu", name + ".csv")
        : List.of(name + ".vti", name + ".f32");
  }

  /** Writes a map, and lists its files. */
  public List<String> write(Path directory, FieldMap map) {
    List<String> files = files(map.kind());
    SequencedMap<String, float[]> arrays =
        new LinkedHashMap<>(Map.of(map.kind().key(), map.values()));
    if (map.kind() == Maps.Kind.PGV) {
      Sheets.write(
          directory.resolve(files.getFirst()),
          map.lattice(),
          problem.model() instanceof Planet planet ? Sheets.on(planet) : this::onGround,
          arrays);
      writeTable(directory.resolve(files.getLast()), map);
    } else {
      Vtk.writeImage(directory.resolve(files.getFirst()), VolumeSeries.grid(map.lattice()), arrays);
      writeRaw(directory.resolve(files.getLast()), map);
    }
    return files;
  }

  /** Writes the mesh, and gives its file. */
  public static String write(Path directory, MeshCells cells) {
    int[] nodes = cells.nodes();
    CellType type =
        switch (cells.shape()) {
          case TETRAHEDRON -> CellType.TETRAHEDRON;
          case HEXAHEDRON -> CellType.HEXAHEDRON;
          case CURVED_HEXAHEDRON -> CellType.TRIQUADRATIC_HEXAHEDRON;
        };
    int each = cells.shape().nodes();
    int[] ordered =
        IntStream.range(0, nodes.length)
            .map(n -> nodes[n - n % each + FROM_GMSH[n % each]])
            .toArray();
    Vtk.writeCells(directory.resolve(MESH), type, cells.xyz(), ordered, false, cells.data());
    return MESH;
  }

  /** For {@code run.json}: where a map's values lie, and the largest. */
  public ObjectNode summary(FieldMap map) {
    Lattice lattice = map.lattice();
    MapPeak peak = MapPeak.of(map);
    return JsonMapper.shared()
        .createObjectNode()
        .put("unit", map.kind().unit())
        .putPOJO("origin", list(lattice.origin()))
        .putPOJO("spacing", list(lattice.spacing()))
        .putPOJO("shape", List.of(lattice.nx(), lattice.ny(), lattice.nz()))
        .put("largest", (float) peak.value())
        .putPOJO("largest_at", list(place(map, peak.place())));
  }

  /**
   * The ground, or the three planes through a volume's largest value, or the one plane of a 2D
   * case.
   */
  public List<Section> sections(FieldMap map) {
    Lattice whole = map.lattice();
    String key = map.kind().key();
    if (map.kind() == Maps.Kind.PGV) {
      return List.of(
          new Section("map-" + key, key, map.kind().unit(), 0, 2, whole, map.values(), problem));
    }
    int[] peak = whole.indices(MapPeak.highestPoint(map));
    List<Section> sections = new ArrayList<>();
    for (int axis : problem.domain().is2D() ? List.of(1) : List.of(0, 1, 2)) {
      Lattice plane = whole.plane(axis, peak[axis]);
      float[] values = new float[(int) plane.points()];
      for (int n = 0; n < values.length; n++) {
        int[] at = plane.indices(n);
        at[axis] = peak[axis];
        values[n] = map.values()[(at[2] * whole.ny() + at[1]) * whole.nx() + at[0]];
      }
      sections.add(
          new Section(
              "map-" + key + "-" + Section.AXES.get(axis),
              key,
              map.kind().unit(),
              0,
              axis,
              plane,
              values,
              problem));
    }
    return sections;
  }

  private void writeTable(Path file, FieldMap map) {
    StringBuilder text =
        new StringBuilder(
            (problem.model() instanceof Planet ? "latitude,longitude,depth," : "x,y,z,")
                + map.kind().key()
                + "\n");
    for (int n = 0; n < map.values().length; n++) {
      Vec3 at = place(map, map.lattice().position(n));
      text.append(
              String.join(
                  ",",
                  Numbers.number(at.x()),
                  Numbers.number(at.y()),
                  Numbers.number(at.z()),
                  Float.toString(map.values()[n])))
          .append('\n');
    }
    AtomicFile.write(file, text.toString());
  }

  /** With z fastest, as a case reads a grid. */
  private static void writeRaw(Path file, FieldMap map) {
    Lattice lattice = map.lattice();
    AtomicFile.write(
        file,
        out -> {
          float[] column = new float[lattice.nz()];
          for (int i = 0; i < lattice.nx(); i++) {
            for (int j = 0; j < lattice.ny(); j++) {
              for (int k = 0; k < column.length; k++) {
                column[k] = map.values()[(k * lattice.ny() + j) * lattice.nx() + i];
              }
              RawFloats.write(out, column);
            }
          }
        });
  }

  private Vec3 place(FieldMap map, Vec3 at) {
    return map.kind() == Maps.Kind.PGV ? onGround(at) : at;
  }

  private Vec3 onGround(Vec3 at) {
    return new Vec3(
        at.x(),
        at.y(),
        problem.model() instanceof Planet ? 0 : problem.domain().surfaceAt(at.x(), at.y()));
  }

  private static List<Double> list(Vec3 v) {
    return List.of(v.x(), v.y(), v.z());
  }
}
