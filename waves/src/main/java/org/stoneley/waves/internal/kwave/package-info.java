/** Runs the input files of k-Wave's C++ programs, and writes their output files. */
package org.stoneley.waves.internal.kwave;
