package org.stoneley.signal.internal.sets;

import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.Schema;

/**
 * A layout for traces that had none, or had another.
 *
 * @param schema the source's, with what it says of its order and its bin grid brought up to date
 * @param numbered whether a writer has to number the traces and frames in the headers
 */
public record Framing(Schema schema, Framework framework, boolean numbered) {}
