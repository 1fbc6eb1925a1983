/** Sources and receivers at any position. A source is the adjoint of a receiver. */
package org.stoneley.propagation.internal.fd.points;
