/** Reads parts of HDF5 arrays, and writes files that are too large to hold. */
package org.stoneley.formats.internal.hdf5;
