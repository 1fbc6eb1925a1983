package org.stoneley.imaging.internal.run;

import java.util.List;

/**
 * The plain values of a migration's {@link ImagingState}. Their names are part of its format. At
 * the end its arrays are {@code image} and {@code illumination}.
 *
 * @param frequency the band's upper edge, in Hz
 * @param shots those that are summed so far in the present pass over them, and their value
 * @param residuals the energy of the reflections, and what each iteration of least squares has left
 *     of it
 */
public record RtmRecord(
    int polarity,
    double frequency,
    double spacing,
    int shots,
    double value,
    List<Double> residuals,
    boolean finished) {}
