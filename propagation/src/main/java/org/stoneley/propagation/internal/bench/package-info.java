/** Measures the throughput of the solvers on a standard model. */
package org.stoneley.propagation.internal.bench;
