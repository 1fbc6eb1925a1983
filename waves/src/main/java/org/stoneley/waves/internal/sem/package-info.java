/** Spectral elements: the basis, hexahedral meshes and the elastic stiffness kernel. */
package org.stoneley.waves.internal.sem;
