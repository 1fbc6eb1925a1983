/** Pictures of traces and slices. They are drawn in memory, and need no display. */
package org.stoneley.plot.internal;
