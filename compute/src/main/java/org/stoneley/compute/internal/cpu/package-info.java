/** The {@code cpu} back end: off-heap fields, generated loops, and a wavefront of cache tiles. */
package org.stoneley.compute.internal.cpu;
