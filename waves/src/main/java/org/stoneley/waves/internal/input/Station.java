package org.stoneley.waves.internal.input;

import java.util.Optional;
import java.util.function.Function;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Receiver.Recording;

/**
 * A receiver as the user gave it, before it is checked against the ground.
 *
 * @param name empty for one that is to be numbered
 * @param error makes a refusal that says where it was given
 */
record Station(
    String name,
    Vec3 position,
    Optional<Recording> recording,
    Function<String, BadInputException> error) {}
