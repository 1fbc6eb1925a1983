/**
 * Simulates waves from a case file.
 *
 * {@snippet :
 * Seismograms traces = Simulation.of(Case.read(path)).method(Method.FD).run();
 * }
 *
 * <p>Only this package is public API. Packages named {@code internal} carry no promise.
 */
package org.stoneley.waves;
