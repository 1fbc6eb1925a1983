/** The discrete equations on a given mesh, their kernels and their steps. */
package org.stoneley.propagation.internal.dg.solve;
