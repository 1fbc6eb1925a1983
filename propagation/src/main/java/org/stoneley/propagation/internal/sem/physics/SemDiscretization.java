package org.stoneley.propagation.internal.sem.physics;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.signal.Relaxation;

/**
 * The discrete problem of a spectral-element run: the mesh, the GLL basis, the time step, and all
 * else that decides its equations.
 *
 * <p>Kernels count time in steps, length in {@code length} metres and density in {@code density}
 * kg/m³, which keeps their numbers near 1.
 *
 * @param motion the axes along which solids move
 * @param dampingTime in which the damping of absorbing layers relaxes, in seconds
 * @param step in seconds
 */
public record SemDiscretization(
    HexMesh mesh,
    GllBasis basis,
    List<Integer> motion,
    double dampingTime,
    Relaxation relaxation,
    double step,
    double length,
    double density,
    @Nullable Gravity gravity) {
  /** A mesh with no layers, loss or gravity, in SI units. */
  public static SemDiscretization plain(HexMesh mesh, int degree) {
    return new SemDiscretization(
        mesh,
        new GllBasis(degree, mesh.fieldAxes()),
        mesh.fieldAxes(),
        1,
        Relaxation.NONE,
        1,
        1,
        1,
        null);
  }

  /** The same equations on a mesh with the same elements and other materials. */
  public SemDiscretization withMesh(HexMesh other) {
    return new SemDiscretization(
        other, basis, motion, dampingTime, relaxation, step, length, density, gravity);
  }

  /**
   * A fluid's pressure over the rate of its potential. Under gravity the potential is that of the
   * velocity itself, which holds where the fluid is neutrally stratified, as the outer core is.
   */
  public double contact(Material fluid) {
    return gravity == null ? 1 : fluid.density() / density;
  }

  /** What multiplies the gradient of a fluid's potential in its energy. */
  public double buoyancy(Material fluid) {
    return contact(fluid) * contact(fluid) * density / fluid.density();
  }

  /** What multiplies the acceleration of a unit volume. */
  public double inertia(Material material) {
    double speed = material.vp() * step / length;
    return material.isFluid() ? buoyancy(material) / (speed * speed) : material.density() / density;
  }

  /** The pascals in a kernel's unit of modulus. */
  double modulus() {
    return density * length * length / (step * step);
  }

  /** The square metres in a kernel's unit of area. A 2D mesh is a metre broad. */
  public double area() {
    return basis.varies(1) ? length * length : length;
  }

  /** The cubic metres in a kernel's unit of volume. */
  public double volume() {
    return area() * length;
  }

  /** The axis of each field of a solid. A fluid's potential counts as the first. */
  public List<Integer> components(boolean fluid) {
    return fluid ? List.of(0) : motion;
  }

  public ElementGeometry geometry(int element) {
    return new ElementGeometry(mesh, basis, element);
  }

  public Material[] materials(int element) {
    return mesh.filling(element).nodes(mesh, basis, element);
  }

  /** The filter of one relaxation mechanism. */
  public Decay mechanism(int mechanism) {
    double rate = relaxation.rate(mechanism) * step;
    return Decay.of(rate, rate);
  }

  /** The filter that passes the motion which is too slow for an absorbing layer to damp. */
  Decay undamped() {
    return Decay.of(step / dampingTime, step / dampingTime);
  }

  /** The share of a modulus that answers a strain within the step. */
  public double instant(double loss) {
    double share = 1 + relaxation.stiffening(loss);
    for (int l = 0; l < relaxation.mechanisms(); l++) {
      share -= relaxation.defect(l, loss) * mechanism(l).direct();
    }
    return share;
  }

  /** The share of a modulus that a mechanism's memory takes up in a step. */
  public double delayed(int mechanism, double loss) {
    return relaxation.defect(mechanism, loss) * mechanism(mechanism).uptake();
  }
}
