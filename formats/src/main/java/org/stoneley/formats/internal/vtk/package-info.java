/** Volumes and time series for ParaView. */
package org.stoneley.formats.internal.vtk;
