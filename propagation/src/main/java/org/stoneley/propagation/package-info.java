/**
 * What is shot and recorded, as values: wavelets, sources, receivers, shots, the domain and the
 * time axis.
 *
 * {@snippet :
 * Source gun = Source.pressure(new Vec3(500, 250, 10), Wavelet.ricker(12));
 * List<Receiver> cable =
 *     Receiver.line("H", new Vec3(600, 250, 12), new Vec3(1800, 250, 12), 49, Recording.PRESSURE);
 * Acquisition acquisition =
 *     new Acquisition(
 *         Domain.of(new Vec3(0, 0, 0), new Vec3(2000, 500, 800)),
 *         TimeAxis.of(1.5, 0.004),
 *         List.of(Shot.of(gun, cable)));
 * }
 *
 * <p>Values are in SI units, with x north, y east and z down. Each is checked when it is made, and
 * never changes. {@code org.stoneley.waves} runs them.
 */
package org.stoneley.propagation;
