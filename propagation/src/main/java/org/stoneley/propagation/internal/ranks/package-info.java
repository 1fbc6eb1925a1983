/**
 * Runs a method's grid kernels over ranks, with the bits of one. It knows no physics: what to
 * compute, send and overlap all follow from what the kernels read and write.
 *
 * <p>Each rank owns a box of the grid and holds a halo around it. Ranks exchange halos once in a
 * block of steps, and compute the shrinking halo themselves in between, so that a back end can
 * still take several steps in one pass through memory. Rank 0 runs the time loop, and the others do
 * as it says.
 */
package org.stoneley.propagation.internal.ranks;
