package org.stoneley.waves.internal.run;

import java.nio.file.Path;

/** An output directory, and what to do about an earlier run in it. */
public record RunDestination(Path directory, boolean force, boolean resume) {}
