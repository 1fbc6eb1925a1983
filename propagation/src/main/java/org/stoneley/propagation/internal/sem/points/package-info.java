/** Sources, receivers and pictures: the wavefield at places between the nodes. */
package org.stoneley.propagation.internal.sem.points;
