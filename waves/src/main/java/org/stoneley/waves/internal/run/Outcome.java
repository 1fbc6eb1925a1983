package org.stoneley.waves.internal.run;

import java.util.Optional;
import org.stoneley.waves.internal.output.TraceTable;

/** A run's seismograms, and why they stop early if they do. */
public record Outcome(TraceTable traces, Optional<String> failure) {}
