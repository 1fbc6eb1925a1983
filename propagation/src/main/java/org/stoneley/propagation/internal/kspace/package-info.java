/** The k-space pseudo-spectral method, as the time loop sees it. */
package org.stoneley.propagation.internal.kspace;
