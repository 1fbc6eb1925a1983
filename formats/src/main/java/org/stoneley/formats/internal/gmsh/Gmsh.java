package org.stoneley.formats.internal.gmsh;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.internal.io.KnownFormat;

/**
 * The volume and surface elements of an MSH file.
 *
 * @param xyz three coordinates for each node, in the file's order
 * @param names of the physical groups that have one
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Gmsh(String version, double[] xyz, List<Block> blocks, Map<Group, String> names) {
  /** A physical group. Each dimension numbers its own. */
  public record Group(int dimension, int tag) {}

  /** The element types that can be read, with their numbers in the format. */
  public enum Type {
    POINT(15, 0, 1),
    LINE(1, 1, 2),
    CURVED_LINE(8, 1, 3),
    TRIANGLE(2, 2, 3),
    QUADRANGLE(3, 2, 4),
    CURVED_QUADRANGLE(10, 2, 9),
    TETRAHEDRON(4, 3, 4),
    HEXAHEDRON(5, 3, 8),
    CURVED_HEXAHEDRON(12, 3, 27);

    final int code;
    private final int dimension;
    private final int nodes;

    Type(int code, int dimension, int nodes) {
      this.code = code;
      this.dimension = dimension;
      this.nodes = nodes;
    }

    public int dimension() {
      return dimension;
    }

    public int nodes() {
      return nodes;
    }

    /** In words. */
    public String noun() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /**
   * Elements of one type that are in the same physical groups.
   *
   * @param nodes indices from 0, one element after another
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Block(Type type, Set<Integer> groups, long[] numbers, int[] nodes) {}

  public static boolean isMesh(Path file) {
    return Inputs.head(file).contains("$MeshFormat");
  }

  public static Gmsh read(Path file) {
    return KnownFormat.reading(
        file, "a Gmsh mesh", () -> new MshReader(MshInput.open(file)).read(), KnownFormat.GMSH);
  }

  public List<Block> blocks(int dimension) {
    return blocks.stream().filter(block -> block.type.dimension == dimension).toList();
  }

  /** The tags of the groups that hold elements of a dimension, rising. */
  public List<Integer> groups(int dimension) {
    return blocks(dimension).stream().flatMap(b -> b.groups.stream()).distinct().sorted().toList();
  }

  /** A group as messages name it. */
  public String label(int dimension, int tag) {
    String name = names.get(new Group(dimension, tag));
    return name == null ? Integer.toString(tag) : "\"" + name + "\" (" + tag + ")";
  }

  /** Facts for people to read, by label. */
  public SequencedMap<String, String> describe() {
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "Gmsh mesh, version " + version);
    facts.put("nodes", Integer.toString(xyz.length / 3));
    for (Type type : Type.values()) {
      long count =
          blocks.stream().filter(b -> b.type == type).mapToLong(b -> b.numbers.length).sum();
      if (count > 0) {
        facts.put(type.noun() + " elements", Long.toString(count));
      }
    }
    facts.put("physical volumes", labels(3));
    facts.put("physical surfaces", labels(2));
    return facts;
  }

  /** All the groups of a dimension, for messages. */
  public String labels(int dimension) {
    List<String> labels = groups(dimension).stream().map(tag -> label(dimension, tag)).toList();
    return labels.isEmpty() ? "none" : String.join(", ", labels);
  }
}
