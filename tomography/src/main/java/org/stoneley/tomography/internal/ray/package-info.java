/**
 * Two-point ray tracing. A radial average of the model proposes a starting ray for each branch of a
 * phase, Newton's method bends each in 3D, and the earliest wins. Lengths are in km.
 */
package org.stoneley.tomography.internal.ray;
