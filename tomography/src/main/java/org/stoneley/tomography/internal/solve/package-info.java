/** Sparse least squares by LSQR, and dense factors and inverses that live on disk. */
package org.stoneley.tomography.internal.solve;
