/** Gmsh's MSH files, versions 2.2 and 4.1, as text or binary. */
package org.stoneley.formats.internal.gmsh;
