/** Prints kernels as C that a prelude turns into either OpenCL C or CUDA C. */
package org.stoneley.compute.internal.gpu.source;
