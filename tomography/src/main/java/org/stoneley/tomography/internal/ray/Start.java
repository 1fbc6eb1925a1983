package org.stoneley.tomography.internal.ray;

/**
 * A ray of the reference that comes near the wanted distance.
 *
 * @param angle the distance that it covers by itself
 * @param creep the further angle that it runs along the level where it turns
 * @param time its time, carried on to the wanted distance
 * @param saddle whether it has touched a caustic, so that its time is not a minimum
 */
record Start(Route route, double p, double angle, double creep, double time, boolean saddle) {
  static Start of(
      Route route, double p, double angle, double distance, boolean creeps, boolean saddle) {
    double missing = distance - angle;
    return new Start(
        route, p, angle, creeps ? Math.max(missing, 0) : 0, route.time(p) + p * missing, saddle);
  }

  /** The radius at which it turns, or 0. */
  double bottom() {
    Leg turning = route.turning();
    return turning == null ? 0 : turning.shells().sum(p, turning.shells().bottom()).radius();
  }
}
