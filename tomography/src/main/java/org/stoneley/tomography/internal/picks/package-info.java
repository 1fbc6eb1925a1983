/** The picks table, from any of the files that can hold one. */
package org.stoneley.tomography.internal.picks;
