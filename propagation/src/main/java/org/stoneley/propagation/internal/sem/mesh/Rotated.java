package org.stoneley.propagation.internal.sem.mesh;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.fd.plan.Form;

/**
 * A mesh of uniform materials that was made in rotated axes, as for dipping layers, and is turned
 * back to those of the case.
 */
public record Rotated(HexMesh level, Jacobian axes) implements HexMesh {
  @Override
  public int elements() {
    return level.elements();
  }

  @Override
  public List<Integer> fieldAxes() {
    return level.fieldAxes();
  }

  @Override
  public int vertex(int element, int corner) {
    return level.vertex(element, corner);
  }

  @Override
  public Vec3 position(int element, Vec3 reference) {
    return turned(level.position(element, reference));
  }

  @Override
  public Vec3[] nodes(int element, GllBasis basis) {
    return Arrays.stream(level.nodes(element, basis)).map(this::turned).toArray(Vec3[]::new);
  }

  @Override
  public Form form(int element) {
    return Form.CURVED;
  }

  @Override
  public RegionMaterial filling(int element) {
    return level.filling(element);
  }

  @Override
  public SupergridLayer.@Nullable Ring ring(int element, int axis) {
    return level.ring(element, axis);
  }

  private Vec3 turned(Vec3 at) {
    return axes.u().times(at.x()).plus(axes.v().times(at.y())).plus(axes.w().times(at.z()));
  }
}
