/** The discrete equations, as kernels: element forces, the sea bed, and the steps of the points. */
package org.stoneley.propagation.internal.sem.physics;
