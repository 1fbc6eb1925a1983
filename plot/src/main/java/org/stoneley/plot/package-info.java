/**
 * Pictures of seismograms, slices, comparisons, data sets, inversions and located events. {@link
 * org.stoneley.plot.Plot} draws one, and {@link org.stoneley.plot.RunPlots} all those of a run.
 * They need a font, and no display.
 */
package org.stoneley.plot;
