package org.stoneley.earth.internal.planet;

import java.io.Serializable;

/**
 * The scaling ratios that give a 3D Earth model the anomalies that it lacks (vp, vs or density)
 * from those that it has.
 *
 * @param shearToP the relative change of vs over that of vp
 * @param densityToShear the relative change of density over that of vs
 */
public record Scaling(double shearToP, double densityToShear) implements Serializable {
  public static final Scaling USUAL = new Scaling(1.7, 0.4);
}
