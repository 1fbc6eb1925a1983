/** Turns the files that hold whole-Earth models into tessellated models, and back. */
package org.stoneley.earth.internal.modelfile;
