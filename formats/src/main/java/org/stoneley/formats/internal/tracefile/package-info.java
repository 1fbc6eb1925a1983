/** Files of traces. {@link TraceFormat} is the way in. */
package org.stoneley.formats.internal.tracefile;
