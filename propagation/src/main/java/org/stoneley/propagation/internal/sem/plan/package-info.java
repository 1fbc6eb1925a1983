/** From a tolerance to a mesh, a degree, a time step and absorbing layers. */
package org.stoneley.propagation.internal.sem.plan;
