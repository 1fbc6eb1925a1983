/** NetCDF files of numbers on a grid, small enough to hold in memory. */
package org.stoneley.formats.internal.netcdf;
