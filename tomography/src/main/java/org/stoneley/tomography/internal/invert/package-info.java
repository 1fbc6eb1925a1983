/** Travel-time tomography: re-traced, regularised, robust least squares for a 3D model. */
package org.stoneley.tomography.internal.invert;
