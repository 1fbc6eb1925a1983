package org.stoneley.signal.internal.sets;

import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.Schema;

/**
 * The axes and frames chosen for a data set whose traces had none, as in SEG-Y, or had others, as
 * before a sort.
 *
 * @param schema the source's, with what it says of its order and its bin grid brought up to date
 * @param numbered whether a writer has to number the traces and frames in the headers
 */
public record Framing(Schema schema, Framework framework, boolean numbered) {}
