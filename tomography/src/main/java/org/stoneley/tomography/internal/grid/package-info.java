/** The grid on which an inversion solves: tessellated sheets at a series of depths. */
package org.stoneley.tomography.internal.grid;
