/** The discrete equations on a given mesh, their kernels and their steps. */
package org.stoneley.waves.internal.dg.solve;
