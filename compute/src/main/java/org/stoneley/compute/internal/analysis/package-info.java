/** What every back end needs to know of kernels: what they touch, and whether they are legal. */
package org.stoneley.compute.internal.analysis;
