/** Tetrahedral meshes: how they are made from a case, checked and searched. */
package org.stoneley.propagation.internal.dg.mesh;
