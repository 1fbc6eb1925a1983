package org.stoneley.tomography.internal.ray;

import org.stoneley.tomography.internal.ray.PowerLawShells.Level;

/**
 * A first guess for ray bending: a ray of the radial {@link Reference} model that comes near the
 * wanted distance.
 *
 * @param via the level at which it turns or, if it does not, its route's narrowest
 * @param angle the distance that it covers by itself
 * @param creep the further angle that it runs along that level, as a head wave does
 * @param time its time, carried on to the wanted distance
 * @param saddle whether it has touched a caustic, so that its time is not a minimum
 * @param longWay whether it leaves away from the receiver, and passes the antipode
 */
record StartingRay(
    Route route,
    double p,
    Level via,
    double angle,
    double creep,
    double time,
    boolean saddle,
    boolean longWay) {
  /** Angle and radius of points along one of its legs. */
  double[] points(int index) {
    Leg leg = route.legs.get(index);
    long turns = route.legs.stream().filter(Leg::turns).count();
    return (turns > 0 ? leg.turns() : index == route.narrowestLeg())
        ? leg.points(p, via, creep / (double) Math.max(turns, 1))
        : leg.points(p, leg.to(), 0);
  }
}
