/** The scalar reference, which defines the bits that every other back end must give. */
package org.stoneley.compute.internal.interpreter;
