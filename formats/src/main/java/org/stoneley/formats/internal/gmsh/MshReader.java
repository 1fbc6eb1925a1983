package org.stoneley.formats.internal.gmsh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.stoneley.formats.internal.gmsh.Gmsh.Block;
import org.stoneley.formats.internal.gmsh.Gmsh.Group;

/** Reads the sections of an MSH file, as the Gmsh reference manual lays them out. */
final class MshReader {
  private record Entity(int dimension, int tag) {}

  private record Kind(Gmsh.Type type, Set<Integer> groups) {}

  private record Pending(LongStream.Builder numbers, IntStream.Builder nodes) {}

  private final MshInput in;
  private final Map<Group, String> names = new HashMap<>();
  private final Map<Entity, Set<Integer>> entities = new HashMap<>();
  private final Map<Long, Integer> nodes = new HashMap<>();
  private final DoubleStream.Builder xyz = DoubleStream.builder();
  private final Map<Kind, Pending> elements = new LinkedHashMap<>();

  MshReader(MshInput in) {
    this.in = in;
  }

  Gmsh read() {
    String version = header();
    boolean old = version.startsWith("2");
    while (in.hasWord()) {
      String word = in.word();
      if (!word.startsWith("$")) {
        continue;
      }
      String section = word.substring(1);
      switch (section) {
        case "PhysicalNames" -> names();
        case "Entities" -> entities(false);
        case "PartitionedEntities" -> entities(true);
        case "Nodes" -> nodes(old);
        case "Elements" -> elements(old);
        default -> {
          if (!in.skipPast("$End" + section)) {
            throw in.cutShort();
          }
          continue;
        }
      }
      in.expectEnd(section);
    }
    List<Block> blocks = new ArrayList<>();
    elements.forEach((kind, list) ->
        blocks.add(
            new Block(
                kind.type,
                kind.groups,
                list.numbers.build().toArray(),
                list.nodes.build().toArray())));
    if (blocks.stream().noneMatch(block -> block.type().dimension() == 3)) {
      throw in.error(
          "the file ends with no volume elements. Mesh with gmsh -3, and if there are physical groups, put each volume in one.");
    }
    return new Gmsh(
        version + (in.hasBinary() ? ", binary" : ", text"), xyz.build().toArray(), blocks, names);
  }

  private String header() {
    if (!in.skipPast("$MeshFormat")) {
      throw in.error(
          "this is not a Gmsh mesh, which starts with $MeshFormat. Make one with gmsh -3.");
    }
    String version = in.word();
    if (!version.matches("2(\\.[012])?|4\\.1")) {
      throw in.error(
          "the format's version is %s. Save the mesh with -format msh41 or -format msh22."
              .formatted(version));
    }
    boolean binary = in.integer() != 0;
    int size = in.integer();
    if (binary) {
      if (size != 8 && !(size == 4 && version.equals("4.1"))) {
        throw in.error("the data size is %s. Save the mesh as text.".formatted(size));
      }
      in.readByteOrder(size);
    }
    in.expectEnd("MeshFormat");
    return version;
  }

  private void names() {
    for (int left = in.count(in.size(), 3); left > 0; left--) {
      names.put(new Group(in.integer(), in.integer()), in.line().replaceAll("^\"|\"$", ""));
    }
  }

  private void entities(boolean partitioned) {
    in.startData();
    if (partitioned) {
      in.size();
      for (int ghosts = 2 * in.count(in.size(), 2); ghosts > 0; ghosts--) {
        in.integer();
      }
    }
    long[] counts = {in.size(), in.size(), in.size(), in.size()};
    for (int dimension = 0; dimension < 4; dimension++) {
      for (int left = in.count(counts[dimension], 5); left > 0; left--) {
        Entity entity = new Entity(dimension, in.integer());
        // A cut between partitions inherits the groups of the volume that it runs through.
        boolean cut = partitioned && in.integer() != dimension;
        if (partitioned) {
          in.integer();
          tags();
        }
        skipReals(dimension == 0 ? 3 : 6);
        Set<Integer> groups = tags();
        entities.put(entity, cut ? Set.of() : groups);
        if (dimension > 0) {
          tags();
        }
      }
    }
  }

  /** A counted list. A tag's sign is only an orientation. */
  private Set<Integer> tags() {
    Set<Integer> tags = new TreeSet<>();
    for (int left = in.count(in.size(), 1); left > 0; left--) {
      tags.add(Math.abs(in.integer()));
    }
    return tags;
  }

  private void nodes(boolean old) {
    if (old) {
      int count = in.count(in.size(), 4);
      in.startData();
      for (int n = 0; n < count; n++) {
        node(in.integer());
      }
      return;
    }
    for (int blocks = blockCount(); blocks > 0; blocks--) {
      int dimension = in.integer();
      in.integer();
      boolean parametric = in.integer() != 0;
      long[] tags = new long[in.count(in.size(), 4)];
      Arrays.setAll(tags, _ -> in.size());
      for (long tag : tags) {
        node(tag);
        skipReals(parametric ? dimension : 0);
      }
    }
  }

  /** The total and the range of tags that follow it are only hints. */
  private int blockCount() {
    in.startData();
    int blocks = in.count(in.size(), 4);
    for (int hints = 3; hints > 0; hints--) {
      in.size();
    }
    return blocks;
  }

  private void node(long tag) {
    if (nodes.put(tag, nodes.size()) != null) {
      throw in.error("two nodes have the number %s. Renumber the mesh.".formatted(tag));
    }
    for (int axis = 0; axis < 3; axis++) {
      double value = in.real();
      if (!(Math.abs(value) < 1e30)) {
        throw in.error(
            "node %s has a coordinate of %s. Save the mesh again.".formatted(tag, value));
      }
      xyz.add(value);
    }
  }

  private void skipReals(int count) {
    for (int n = 0; n < count; n++) {
      in.real();
    }
  }

  private void elements(boolean old) {
    if (old) {
      oldElements();
      return;
    }
    for (int blocks = blockCount(); blocks > 0; blocks--) {
      Set<Integer> groups = entities.getOrDefault(new Entity(in.integer(), in.integer()), Set.of());
      int code = in.integer();
      for (int left = in.count(in.size(), 2); left > 0; left--) {
        long number = in.size();
        Gmsh.Type type = type(code, number);
        add(new Kind(type, groups), number, corners(type, number, in::size));
      }
    }
  }

  /** Version 2 lists an element once for each of its groups, one copy after another. */
  private void oldElements() {
    int count = in.count(in.size(), 4);
    in.startData();
    Kind held = new Kind(Gmsh.Type.POINT, Set.of());
    long heldNumber = 0;
    int[] heldNodes = {};
    int code = 0;
    int tags = 0;
    for (int run = 0; count > 0; count--, run--) {
      if (in.hasBinary() && run <= 0) {
        code = in.integer();
        run = in.integer();
        tags = in.integer();
      }
      long number = in.integer();
      if (!in.hasBinary()) {
        code = in.integer();
        tags = in.integer();
      }
      Set<Integer> groups = new TreeSet<>();
      for (int n = 0; n < tags; n++) {
        int tag = in.integer();
        if (n == 0 && tag != 0) {
          groups.add(Math.abs(tag));
        }
      }
      Gmsh.Type type = type(code, number);
      int[] corners = corners(type, number, in::integer);
      if (type == held.type
          && Arrays.equals(corners, heldNodes)
          && !held.groups.containsAll(groups)) {
        groups.addAll(held.groups);
      } else {
        add(held, heldNumber, heldNodes);
        heldNumber = number;
        heldNodes = corners;
      }
      held = new Kind(type, groups);
    }
    add(held, heldNumber, heldNodes);
  }

  private Gmsh.Type type(int code, long element) {
    for (Gmsh.Type type : Gmsh.Type.values()) {
      if (type.code == code) {
        return type;
      }
    }
    throw in.error(
        "element %s has Gmsh's type %s. Use tetrahedra of 4 nodes alone (-order 1), or hexahedra of 8 or 27 nodes alone."
            .formatted(element, code));
  }

  private int[] corners(Gmsh.Type type, long element, LongSupplier next) {
    int[] indices = new int[type.nodes()];
    for (int k = 0; k < indices.length; k++) {
      long tag = next.getAsLong();
      Integer index = nodes.get(tag);
      if (index == null) {
        throw in.error(
            "element %s has node %s, which is not listed. Save the mesh again."
                .formatted(element, tag));
      }
      indices[k] = index;
    }
    return indices;
  }

  private void add(Kind kind, long number, int[] corners) {
    if (kind.type.dimension() >= 2) {
      Pending list =
          elements.computeIfAbsent(
              kind, _ -> new Pending(LongStream.builder(), IntStream.builder()));
      list.numbers.add(number);
      Arrays.stream(corners).forEach(list.nodes);
    }
  }
}
