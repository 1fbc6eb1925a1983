/** Runs a job's shots on threads, on ranks or on a pool, and gives their results in one order. */
package org.stoneley.imaging.internal.shots;
