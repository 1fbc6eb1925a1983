/**
 * Geodesy and tessellations of the whole Earth. Lengths are in km. The z axis points to the north
 * pole, and x to longitude 0.
 */
package org.stoneley.earth.internal.globe;
