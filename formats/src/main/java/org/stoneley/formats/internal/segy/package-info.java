/** SEG-Y revisions 0 to 2, and Seismic Unix. */
package org.stoneley.formats.internal.segy;
