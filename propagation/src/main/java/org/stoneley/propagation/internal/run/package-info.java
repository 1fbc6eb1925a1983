/**
 * The list of methods, their plans and costs, and the ranks and the back end that a run steps on.
 */
package org.stoneley.propagation.internal.run;
