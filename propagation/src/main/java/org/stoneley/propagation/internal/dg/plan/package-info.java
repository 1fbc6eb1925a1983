/** Chooses the degree, the cells and the absorbing layer from the tolerance. */
package org.stoneley.propagation.internal.dg.plan;
