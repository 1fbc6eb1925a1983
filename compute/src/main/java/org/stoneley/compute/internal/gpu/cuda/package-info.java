/** The CUDA driver and NVRTC. */
package org.stoneley.compute.internal.gpu.cuda;
