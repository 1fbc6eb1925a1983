/** Generated routines that work on one line of data in each SIMD lane, and that transpose tiles. */
package org.stoneley.compute.internal.lanes;
