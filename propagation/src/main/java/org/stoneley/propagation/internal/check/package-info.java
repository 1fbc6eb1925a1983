/** Measures a run's error from its difference to a coarser run. It knows no method and no file. */
package org.stoneley.propagation.internal.check;
