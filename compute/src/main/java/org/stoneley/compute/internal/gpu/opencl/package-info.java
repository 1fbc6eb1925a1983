/** OpenCL 1.2, on any vendor's platform. */
package org.stoneley.compute.internal.gpu.opencl;
