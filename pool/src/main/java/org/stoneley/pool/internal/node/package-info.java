/** A node: a process that runs the tasks of one application at a time, one after another. */
package org.stoneley.pool.internal.node;
