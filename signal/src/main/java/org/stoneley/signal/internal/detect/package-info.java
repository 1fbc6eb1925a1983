/**
 * Normalised correlation of templates with continuous data, a stretch of time a task.
 *
 * <p>{@code TemplateSearch} makes the tasks, and {@code Scan} is one. In it, {@code Splicer} joins
 * a channel's records into segments, which lose their glitches and are resampled and filtered.
 * {@code Correlator} gives each channel's coefficients at its own samples. {@code Timeline} puts
 * them on one axis of time, and {@code Stack} sums them and finds the peaks.
 */
package org.stoneley.signal.internal.detect;
