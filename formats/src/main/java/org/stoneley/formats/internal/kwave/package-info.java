/** The HDF5 files of k-Wave's C++ programs, in versions 1.1 and 1.2. */
package org.stoneley.formats.internal.kwave;
