/** Hexahedral meshes: the basis, their shape and connections, and where they come from. */
package org.stoneley.propagation.internal.sem.mesh;
