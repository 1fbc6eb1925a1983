/** The k-space corrected equations of ultrasound, for case files and k-Wave's files alike. */
package org.stoneley.propagation.internal.kspace.physics;
