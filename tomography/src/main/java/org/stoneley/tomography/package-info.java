/**
 * Travel times, event locations and tomography in the whole Earth. Start from {@link
 * org.stoneley.tomography.Model} and {@link org.stoneley.tomography.Picks}. Lengths are in km,
 * times in seconds and angles in degrees.
 */
package org.stoneley.tomography;
