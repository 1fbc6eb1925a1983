/** SEG-2 (Pullan 1990), the shot files of engineering seismographs and ground radar. */
package org.stoneley.formats.internal.seg2;
