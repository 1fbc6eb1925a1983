package org.stoneley.propagation.internal.sem.mesh;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.fd.plan.Form;

/**
 * A spectral-element mesh with an absorbing layer extruded from all its faces that lie on one
 * plane.
 */
public final class Extrusion implements HexMesh {
  /** The place where one coordinate has a value, to within a slack. */
  public record Wall(int axis, double at, double slack) {
    public boolean holds(HexMesh mesh, int element, int face) {
      return IntStream.range(0, 8)
              .filter(corner -> (corner >> (face / 2) & 1) == face % 2)
              .allMatch(corner -> holds(mesh.position(element, HexMesh.corner(corner))))
          && holds(mesh.position(element, onFace(new Vec3(0, 0, 0), face)));
    }

    private boolean holds(Vec3 position) {
      return Math.abs(position.get(axis) - at) <= slack;
    }
  }

  private final HexMesh core;
  private final int elementLayers;
  private final SupergridLayer layer;
  private final Vec3 outward;

  /** Six times the element of each face, plus the face. */
  private final int[] faces;

  /** The first new vertex over each old one. */
  private final Map<Integer, Integer> raised = new HashMap<>();

  /** The sign is that of the way out along the wall's axis. */
  public Extrusion(HexMesh core, Wall wall, int sign, SupergridLayer layer) {
    this.core = core;
    this.layer = layer;
    elementLayers = layer.rings();
    double[] step = new double[3];
    step[wall.axis] = sign;
    outward = Vec3.of(step);
    faces =
        IntStream.range(0, 6 * core.elements())
            .filter(n -> wall.holds(core, n / 6, n % 6))
            .toArray();
    int first =
        1
            + IntStream.range(0, 8 * core.elements())
                .map(n -> core.vertex(n / 8, n % 8))
                .max()
                .orElse(0);
    for (int face : faces) {
      for (int corner = 0; corner < 8; corner++) {
        raised.putIfAbsent(base(face, corner), first + elementLayers * raised.size());
      }
    }
  }

  @Override
  public int elements() {
    return core.elements() + elementLayers * faces.length;
  }

  @Override
  public int vertex(int element, int corner) {
    if (element < core.elements()) {
      return core.vertex(element, corner);
    }
    int face = face(element);
    int level = elementLayer(element) + ((corner >> (face % 6 / 2) & 1) == face % 2 ? 1 : 0);
    int base = base(face, corner);
    return level == 0 ? base : Objects.requireNonNull(raised.get(base)) + level - 1;
  }

  @Override
  public Vec3 position(int element, Vec3 reference) {
    if (element < core.elements()) {
      return core.position(element, reference);
    }
    int face = face(element);
    double out = (1 + (2 * (face % 2) - 1) * reference.get(face % 6 / 2)) / 2;
    return core.position(face / 6, onFace(reference, face % 6))
        .plus(outward.times(layer.distance(elementLayer(element) + out)));
  }

  @Override
  public SupergridLayer.@Nullable Ring ring(int element, int axis) {
    return element >= core.elements() && face(element) % 6 / 2 == axis
        ? new SupergridLayer.Ring(layer, elementLayer(element), 2 * (face(element) % 2) - 1)
        : core.ring(root(element), axis);
  }

  @Override
  public Form form(int element) {
    return Form.CURVED;
  }

  @Override
  public RegionMaterial filling(int element) {
    return core.filling(root(element));
  }

  /** A new element goes by the number of the one that it was drawn from. */
  @Override
  public long number(int element) {
    return core.number(root(element));
  }

  private int root(int element) {
    return element < core.elements() ? element : face(element) / 6;
  }

  private int face(int element) {
    return faces[(element - core.elements()) / elementLayers];
  }

  private int elementLayer(int element) {
    return (element - core.elements()) % elementLayers;
  }

  /** The vertex on a face that is in line with a corner. */
  private int base(int face, int corner) {
    int axis = face % 6 / 2;
    return core.vertex(face / 6, (corner & ~(1 << axis)) | (face % 2 << axis));
  }

  private static Vec3 onFace(Vec3 reference, int face) {
    double[] at = {reference.x(), reference.y(), reference.z()};
    at[face / 2] = 2 * (face % 2) - 1;
    return Vec3.of(at);
  }
}
