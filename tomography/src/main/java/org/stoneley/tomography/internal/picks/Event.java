package org.stoneley.tomography.internal.picks;

import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An earthquake or a shot.
 *
 * @param zero the instant from which its picks' times count: the origin time, if that is known
 */
public record Event(String name, @Nullable Position position, Instant zero)
    implements Serializable {}
