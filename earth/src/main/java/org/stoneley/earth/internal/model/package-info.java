/**
 * Three-dimensional models of the whole Earth: radial profiles at the vertices of tessellations.
 */
package org.stoneley.earth.internal.model;
