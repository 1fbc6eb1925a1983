/** Normalised correlation of templates with continuous data, a stretch of time a task. */
package org.stoneley.signal.internal.detect;
