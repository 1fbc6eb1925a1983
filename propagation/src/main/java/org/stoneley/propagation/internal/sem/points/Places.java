package org.stoneley.propagation.internal.sem.points;

import static org.stoneley.base.internal.Numbers.show;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.sem.mesh.HexLocator;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Jacobian;

/** Finds the element that holds each source or receiver, and its reference coordinates there. */
public final class Places {
  /** A point may lie this far outside an element, in reference coordinates, and count as on it. */
  private static final double ON = 1e-4;

  /** And this far, where polynomials only approach a curved face. */
  private static final double NEAR = 0.1;

  private static final int MOVES = 32;

  private final HexMesh mesh;
  private final EarthModel model;
  private final HexLocator locator;

  public Places(HexMesh mesh, EarthModel model) {
    this(mesh, model, new HexLocator(mesh));
  }

  private Places(HexMesh mesh, EarthModel model, HexLocator locator) {
    this.mesh = mesh;
    this.model = model;
    this.locator = locator;
  }

  /** The same places in another model, whose fluids and solids lie as these do. */
  public Places withModel(EarthModel other) {
    return new Places(mesh, other, locator);
  }

  /** The longest side of the element at a position, or 0 outside the mesh. */
  public double elementSize(Vec3 position) {
    HexLocator.Spot spot = locator.find(position, _ -> true);
    if (spot == null || spot.outside() > NEAR) {
      return 0;
    }
    Jacobian frame = mesh.frame(spot.element(), new Vec3(0, 0, 0));
    return 2
        * mesh.fieldAxes().stream().mapToDouble(a -> frame.tangent(a).length()).max().orElseThrow();
  }

  EarthModel model() {
    return model;
  }

  HexMesh mesh() {
    return mesh;
  }

  /** The spot of a position inside the mesh, or null. */
  HexLocator.@Nullable Spot inside(Vec3 position) {
    HexLocator.Spot spot = locator.find(position, _ -> true);
    return spot != null && spot.outside() < ON ? spot : null;
  }

  /** The spot of a position in the fluid or in the solid, or null. */
  HexLocator.@Nullable Spot inside(Vec3 position, boolean fluid) {
    HexLocator.Spot spot =
        locator.find(position, element -> mesh.filling(element).isFluid() == fluid);
    return spot != null && spot.outside() < ON ? spot : null;
  }

  /** The spot on the side of a seabed that the model gives. */
  HexLocator.Spot of(Vec3 position, String name) {
    return of(position, model.at(position).isFluid(), name);
  }

  /** The spot of something that only a fluid, or only a solid, can hold. */
  HexLocator.Spot of(Vec3 position, boolean fluid, String name) {
    IntPredicate wanted = element -> mesh.filling(element).isFluid() == fluid;
    HexLocator.Spot spot = locator.find(position, wanted);
    // The mesh smooths the stairs of a grid's seabed, so it may pass on the other side.
    for (int n = 1;
        n <= MOVES && model instanceof GriddedModel grid && (spot == null || spot.outside() > ON);
        n++) {
      spot =
          locator.find(
              position.plus(new Vec3(0, 0, (fluid ? -n : n) * grid.spacing().z() / MOVES)), wanted);
    }
    if (spot == null || spot.outside() > NEAR) {
      throw new BadInputException(
          "%s at %s m lies in no element that can hold it. Move it."
              .formatted(name, show(position)));
    }
    return spot;
  }
}
