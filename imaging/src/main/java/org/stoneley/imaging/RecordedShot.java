package org.stoneley.imaging;

import org.stoneley.propagation.Shot;
import org.stoneley.waves.Seismograms;

/**
 * A shot with the traces that were recorded of it.
 *
 * {@snippet :
 * RecordedShot recorded = new RecordedShot(shot, Seismograms.of(List.of("H1.p", "H2.p"), samples, 0, 0.004));
 * }
 *
 * @param traces named as a propagator names them, as {@code R1.p} or {@code R1.vz}. Any may be
 *     missing. Time 0 is that of the shot
 */
public record RecordedShot(Shot shot, Seismograms traces) {}
