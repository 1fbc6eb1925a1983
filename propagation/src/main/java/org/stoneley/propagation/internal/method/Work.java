package org.stoneley.propagation.internal.method;

/**
 * What a scheme gives a processor to do.
 *
 * @param seconds those of all its steps, on one core that HotSpot has warmed
 * @param nodes the places where it holds the wavefield
 * @param onMesh whether they are on a mesh, which is slower than a grid to set up and to picture
 */
public record Work(double seconds, long nodes, boolean onMesh) {}
