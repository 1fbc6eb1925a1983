/** The Born and adjoint operators of {@code fd}, and its gradients by the model and the wavelet. */
package org.stoneley.propagation.internal.fd.adjoint;
