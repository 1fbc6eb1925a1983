package org.stoneley.waves;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link Simulation}: its case, its solver options, its output directory and its
 * listener.
 *
 * @param solver the keys of the {@code [solver]} table that it overrides. They are serialisable
 */
record RunSetup(
    Case subject,
    Map<String, Object> solver,
    @Nullable Path directory,
    boolean force,
    boolean resume,
    RunListener listener) {}
