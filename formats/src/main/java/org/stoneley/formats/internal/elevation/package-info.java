/** Grids of heights, in the files that GIS programs write. */
package org.stoneley.formats.internal.elevation;
