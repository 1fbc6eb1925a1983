package org.stoneley.propagation.internal.fd.medium;

import java.util.Set;
import java.util.function.IntFunction;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.propagation.internal.fd.grid.Stagger;

/**
 * Averages a model over the cells of a finite-difference grid, which gives the effective material
 * at each staggered point. It takes a plane at a time, so that little memory is held.
 */
public abstract class Averager {
  /** How many constants relate the normal stresses to the normal strains. */
  public enum Symmetry {
    ISOTROPIC,
    LEVEL_LAYERS,
    ORTHORHOMBIC,
    /** Orthorhombic, with normal and shear strains coupled too. */
    TILTED
  }

  /** Takes the cells of one stagger at one depth. */
  public interface Sink {
    /**
     * The points run with x fastest, over the axes that the material varies on. A sink asks for
     * them in order and changes none, since a cell may {@linkplain BackusCell#isRepeat repeat} the
     * last.
     */
    void accept(Stagger stagger, int z, IntFunction<BackusCell> cells);
  }

  private final Set<Axis> varies;
  private final Symmetry symmetry;
  private final boolean smoothDensity;

  Averager(Set<Axis> varies, Symmetry symmetry, boolean smoothDensity) {
    this.varies = varies;
    this.symmetry = symmetry;
    this.smoothDensity = smoothDensity;
  }

  /** The axes along which the material changes. Z is always among them. */
  public final Set<Axis> varies() {
    return varies;
  }

  public final Symmetry symmetry() {
    return symmetry;
  }

  /** Whether the density at a side face is as good as the mean of the cells beside it. */
  public final boolean hasSmoothDensity() {
    return smoothDensity;
  }

  /** Hands over every plane of these staggers, within a window. No value depends on the window. */
  public abstract void sweep(Set<Stagger> staggers, Box window, Sink sink);
}
