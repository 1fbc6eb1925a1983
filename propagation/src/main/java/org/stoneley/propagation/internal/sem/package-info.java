/** The method {@code sem}: spectral elements on curved hexahedra. */
package org.stoneley.propagation.internal.sem;
