/** The design of absorbing layers: the waves that one must take, and the layer that takes them. */
package org.stoneley.propagation.internal.sem.supergrid;
