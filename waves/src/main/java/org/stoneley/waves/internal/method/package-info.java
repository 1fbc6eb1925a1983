/** What the time loop asks of a method: a plan, then a solver. */
package org.stoneley.waves.internal.method;
