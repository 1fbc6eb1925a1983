/**
 * Effective media for the methods on grids, whose cells do not follow interfaces.
 *
 * <p>A cell that an interface cuts acts as a stack of fine layers, so the quantities of {@link
 * org.stoneley.propagation.internal.averaging.Mean} are averaged, and not the speeds (Backus 1962).
 * The average is a low-pass filter, {@link org.stoneley.propagation.internal.averaging.SmoothStep}.
 * A layered model is filtered in closed form, and a gridded one by quadrature along each axis in
 * turn. Each method supplies the places and sizes of its cells.
 */
package org.stoneley.propagation.internal.averaging;
