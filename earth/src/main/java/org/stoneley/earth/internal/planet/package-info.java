/** The whole Earth as waves need it: in SI units, with density, Q, gravity and its true shape. */
package org.stoneley.earth.internal.planet;
