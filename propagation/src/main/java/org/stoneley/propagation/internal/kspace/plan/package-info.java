/** Turns a case and a tolerance into a grid, a medium, sources and receivers. */
package org.stoneley.propagation.internal.kspace.plan;
