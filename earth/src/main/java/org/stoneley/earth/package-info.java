/**
 * Models of the ground that a program builds from numbers and arrays.
 *
 * {@snippet :
 * RegularGrid grid = RegularGrid.of(10, 201, 101, 81);
 * VelocityModel model =
 *     VelocityModel.gridded(grid).set(Property.VP, vp).set(Property.DENSITY, 2000).build();
 * }
 *
 * <p>Values are in SI units, with x north, y east and z down. Each is checked when it is made, and
 * never changes.
 */
package org.stoneley.earth;
