/** Closed-form seismograms, and the small cases that are checked against them. */
package org.stoneley.propagation.internal.verify;
