package org.stoneley.pool.status;

/**
 * Counts of tasks, and the seconds that nodes have spent in them.
 *
 * @param total all that have been submitted or announced, cancelled ones included
 * @param growing whether the total has risen since a task first ended, and so may rise again
 * @param queued those that have not begun, whether submitted or only announced
 * @param meanSeconds how long the latest tasks held their nodes, or 0 before any has ended
 * @param runningSeconds the age of the running tasks in sum, each counted up to that mean
 *     <pre>{@code
 * long done = status.applications().getFirst().tasks().done();
 * }</pre>
 */
public record TaskTally(
    long total,
    boolean growing,
    long queued,
    int running,
    long done,
    long failed,
    long retried,
    double busySeconds,
    double meanSeconds,
    double runningSeconds) {}
