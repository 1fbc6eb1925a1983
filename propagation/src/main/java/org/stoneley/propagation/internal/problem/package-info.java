/** A validated case: what is to be simulated, whatever the method. */
package org.stoneley.propagation.internal.problem;
