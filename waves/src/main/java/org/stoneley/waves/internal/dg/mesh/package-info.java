/** Tetrahedral meshes: how they are made from a case, checked and searched. */
package org.stoneley.waves.internal.dg.mesh;
