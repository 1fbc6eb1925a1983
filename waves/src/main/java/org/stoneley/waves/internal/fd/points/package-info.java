/** Sources and receivers at any position. A source is the adjoint of a receiver. */
package org.stoneley.waves.internal.fd.points;
