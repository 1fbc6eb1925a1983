/** Recorded shots: reading them, their spectrum, and each band of them that is compared. */
package org.stoneley.imaging.internal.data;
