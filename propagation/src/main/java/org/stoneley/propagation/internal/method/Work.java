package org.stoneley.propagation.internal.method;

/**
 * The computing cost of a {@link Scheme}, from which its run time is forecast.
 *
 * @param seconds those of all its steps, on one core that HotSpot has warmed
 * @param nodes the places where it holds the wavefield
 * @param onMesh whether they are on a mesh, which is slower than a grid to set up and to picture
 */
public record Work(double seconds, long nodes, boolean onMesh) {}
