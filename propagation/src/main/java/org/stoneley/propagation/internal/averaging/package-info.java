/**
 * Effective media for the methods on grids, whose cells do not follow interfaces.
 *
 * <p>A cell that an interface cuts acts as a stack of fine layers, so the quantities of {@link
 * org.stoneley.propagation.internal.averaging.Mean} are averaged, and not the speeds (Backus 1962).
 * The average is a low-pass filter, {@link org.stoneley.propagation.internal.averaging.SmoothStep}.
 * A layered model is filtered in closed form, and a gridded one by quadrature along each axis in
 * turn, through a {@link org.stoneley.propagation.internal.averaging.LineFilter}.
 *
 * <p>Each method supplies the places and sizes of its cells, and for a gridded model its own
 * quadrature, because the two grids ask for different ones:
 *
 * <ul>
 *   <li>The grid of {@code fd} is graded, and is cut into slabs that no average may cross. So each
 *       point has its own weights, on Gauss nodes in the model's cells. Its means include the shear
 *       compliance, which is infinite in a fluid, so a low-pass value is held near the plain cell
 *       average, and gives way to it there.
 *   <li>The grid of {@code kspace} is uniform, so one stencil on evenly spaced nodes serves every
 *       point. It holds only fluids, and its derivatives are exact up to the Nyquist wavenumber. So
 *       the filter keeps its full sharpness, and only a dip below the least value is limited.
 * </ul>
 */
package org.stoneley.propagation.internal.averaging;
