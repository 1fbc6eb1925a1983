/**
 * The back end that CUDA and OpenCL share: fields, launches, transfers and caches on any device.
 */
package org.stoneley.compute.internal.gpu;
