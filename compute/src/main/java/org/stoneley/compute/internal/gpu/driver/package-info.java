/** The little that the GPU back end asks of a driver, and the means to call one. */
package org.stoneley.compute.internal.gpu.driver;
