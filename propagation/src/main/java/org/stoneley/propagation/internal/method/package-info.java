/** What the time loop asks of a method: a plan, then a solver. And what they share. */
package org.stoneley.propagation.internal.method;
