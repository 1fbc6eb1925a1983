/** The course of an inversion and of a migration: their bands, their state and their folder. */
package org.stoneley.imaging.internal.run;
