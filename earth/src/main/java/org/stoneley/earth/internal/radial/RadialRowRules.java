package org.stoneley.earth.internal.radial;

import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.radial.RadialModel.Knot;
import org.stoneley.formats.internal.io.TextLine;

/** What a row of a radial model must satisfy, in a table or a card. */
final class RadialRowRules {
  static final double SURFACE = 6371;

  /** A table that ends this near the centre is a whole Earth. */
  static final double NEAR_CENTRE = 30;

  private static final double FASTEST = 20;

  private RadialRowRules() {}

  static Knot checked(TextLine line, Knot knot) {
    if (!(knot.vp() > 0 && knot.vp() < FASTEST)) {
      throw line.error(
          "vp comes to %s km/s, and rock has between 0 and 20. A table has km and km/s, and a Mineos card m and m/s."
              .formatted(Numbers.show(knot.vp())));
    }
    if (!(knot.vs() >= 0 && knot.vs() < knot.vp())) {
      throw line.error("vs must be 0 or more, and less than vp. Check the order of the columns.");
    }
    return knot;
  }
}
