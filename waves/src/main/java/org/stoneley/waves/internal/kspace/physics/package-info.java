/** The k-space corrected equations of ultrasound, for case files and k-Wave's files alike. */
package org.stoneley.waves.internal.kspace.physics;
