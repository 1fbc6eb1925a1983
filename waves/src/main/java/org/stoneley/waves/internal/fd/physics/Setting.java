package org.stoneley.waves.internal.fd.physics;

import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.medium.Averager;
import org.stoneley.waves.internal.signal.Relaxation;

/** What every form of the equations is built from. */
public record Setting(
    Grid grid, Units units, Averager averager, AbsorbingLayers absorbing, Relaxation relaxation) {}
