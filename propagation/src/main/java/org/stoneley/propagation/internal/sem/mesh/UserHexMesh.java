package org.stoneley.propagation.internal.sem.mesh;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.formats.BadInputException;

/** A spectral-element mesh from the hexahedra of a user's Gmsh file. */
public final class UserHexMesh implements HexMesh {
  private final MeshModel model;
  private final List<RegionMaterial> fillings;

  /** The file's node at each corner. */
  private final int[] corners = new int[8];

  public UserHexMesh(MeshModel model) {
    this.model = model;
    fillings = model.materials().stream().<RegionMaterial>map(RegionMaterial.Uniform::new).toList();
    for (int node = 0; node < 8; node++) {
      int corner = 0;
      for (int axis = 0; axis < 3; axis++) {
        corner |= model.shape().reference(node, axis) > 0 ? 1 << axis : 0;
      }
      corners[corner] = node;
    }
  }

  /** Checks how the elements meet, and gives the outer faces of each kind. */
  public Map<MeshModel.Boundary, List<Outer>> boundaries() {
    Map<Set<Integer>, MeshModel.Boundary> listed = new HashMap<>();
    for (int face = 0; face < model.faceCount(); face++) {
      int own = face;
      listed.put(
          IntStream.range(0, 4).mapToObj(k -> model.faceNode(own, k)).collect(Collectors.toSet()),
          model.boundary(face));
    }
    Topology topology = new Topology(this);
    HexLocator locator = new HexLocator(this);
    Map<MeshModel.Boundary, List<Outer>> found = new EnumMap<>(MeshModel.Boundary.class);
    for (int element = 0; element < elements(); element++) {
      int neighbours = 0;
      for (int face = 0; face < 6; face++) {
        if (topology.crowds(element, face)) {
          throw refusal(element, "has a face that two other elements share. Remove the overlap");
        }
        if (topology.neighbour(element, face) >= 0) {
          neighbours++;
          continue;
        }
        MeshModel.Boundary boundary =
            listed.getOrDefault(vertices(element, face), model.otherwise());
        if (boundary == null) {
          throw refusal(
              element,
              "has a face that matches no other, and is in no group of free or absorbing. Make the mesh conform, or name the face's group");
        }
        if (!listed.containsKey(vertices(element, face)) && touches(locator, element, face)) {
          throw refusal(
              element,
              "touches another along a face that they do not share. Merge the mesh's duplicate nodes, or list a crack under free");
        }
        found.computeIfAbsent(boundary, _ -> new ArrayList<>()).add(new Outer(element, face));
      }
      if (neighbours == 0 && elements() > 1) {
        throw refusal(element, "shares no face with another. Merge the mesh's duplicate nodes");
      }
    }
    return found;
  }

  /** A face with no element across it, numbered as by {@link GllBasis#face}. */
  public record Outer(int element, int face) {}

  public BadInputException refusal(int element, String cause) {
    return new BadInputException(
        "element %s, at %s m, %s.".formatted(number(element), show(centre(element)), cause));
  }

  private boolean touches(HexLocator locator, int element, int face) {
    double[] beyond = {0.1, 0.2, 0.3};
    beyond[face / 2] = (2 * (face % 2) - 1) * 1.02;
    HexLocator.Spot spot =
        locator.find(position(element, Vec3.of(beyond)), other -> other != element);
    return spot != null && spot.outside() < HexLocator.SLACK;
  }

  private Set<Integer> vertices(int element, int face) {
    return IntStream.range(0, 8)
        .filter(corner -> (corner >> (face / 2) & 1) == face % 2)
        .mapToObj(corner -> vertex(element, corner))
        .collect(Collectors.toSet());
  }

  @Override
  public int elements() {
    return model.cellCount();
  }

  @Override
  public int vertex(int element, int corner) {
    return model.cellNode(element, corners[corner]);
  }

  @Override
  public Vec3 position(int element, Vec3 reference) {
    return model.position(element, reference);
  }

  @Override
  public Form form(int element) {
    return Form.CURVED;
  }

  @Override
  public RegionMaterial filling(int element) {
    return fillings.get(model.materialIndex(element));
  }

  @Override
  public long number(int element) {
    return model.cellNumber(element);
  }
}
