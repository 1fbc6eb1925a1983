/** Spherically symmetric models of the Earth, in km, km/s and g/cm³. */
package org.stoneley.earth.internal.radial;
