/** Reverse-time migration and full-waveform inversion of recorded shots. */
package org.stoneley.imaging;
