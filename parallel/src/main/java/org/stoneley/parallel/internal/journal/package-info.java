/** Keeps the results of a job's finished tasks on disk, so that a job that was stopped goes on. */
package org.stoneley.parallel.internal.journal;
