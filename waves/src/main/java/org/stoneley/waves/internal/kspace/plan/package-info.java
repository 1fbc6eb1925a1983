/** Turns a case and a tolerance into a grid, a medium, sources and receivers. */
package org.stoneley.waves.internal.kspace.plan;
