/** A seismogram and what is known about it, whatever file it came from. */
package org.stoneley.formats.internal.trace;
