/**
 * The choice of a method, the passes that measure a run's error and refine it, and the one time
 * loop that every method goes through.
 */
package org.stoneley.waves.internal.run;
