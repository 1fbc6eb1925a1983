/** Sandia's GeoTess models and grids, as their files hold them. */
package org.stoneley.formats.internal.geotess;
