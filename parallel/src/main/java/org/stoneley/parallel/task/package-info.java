/**
 * Task parallelism: independent pieces of work, run one after another, on this machine's cores or
 * on a pool of nodes. Code written against {@link org.stoneley.parallel.task.Tasks} gives the same
 * result in every mode.
 */
package org.stoneley.parallel.task;
