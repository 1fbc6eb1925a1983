/** Models of the ground in a box, in SI units with x north, y east and z down. */
package org.stoneley.earth.internal;
