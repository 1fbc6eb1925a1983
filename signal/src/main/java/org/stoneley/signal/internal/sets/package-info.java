/** How ranks frame, sort and write the traces of a data set together. */
package org.stoneley.signal.internal.sets;
