/** Sources, receivers and pictures: the wavefield at places between the nodes. */
package org.stoneley.waves.internal.sem.points;
