/** Relocation by double differences (Waldhauser and Ellsworth 2000), from picks and delays. */
package org.stoneley.tomography.internal.relocate;
