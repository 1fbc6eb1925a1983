package org.stoneley.waves;

import org.stoneley.earth.RegularGrid;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.Lattice;

/**
 * The peak or the rms of the wavefield over a run, on a grid. A case asks for one by its {@code
 * [maps]} table or by {@link Case#withMaps}.
 *
 * {@snippet :
 * WavefieldMap peak = propagator.forward(shot).map("peak_pressure");
 * float corner = peak.values()[peak.grid().index(0, 0, 0)];
 * }
 */
public final class WavefieldMap {
  private final FieldMap map;

  WavefieldMap(FieldMap map) {
    this.map = map;
  }

  /** The SI unit of the values: {@code Pa} or {@code m/s}. */
  public String unit() {
    return map.kind().unit();
  }

  /**
   * Where the values lie, at about the solver's spacing. A map of the ground has one point along z,
   * whose coordinate means nothing. On a globe x is the latitude and y the longitude, in degrees.
   */
  public RegularGrid grid() {
    Lattice lattice = map.lattice();
    return new RegularGrid(
        lattice.origin(), lattice.spacing(), lattice.nx(), lattice.ny(), lattice.nz());
  }

  /** A copy of the values, with z fastest. They are NaN where the medium lacks the quantity. */
  public float[] values() {
    return map.lattice().zFastest(map.values());
  }
}
