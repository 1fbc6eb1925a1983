/** The two ways to move bytes between ranks: threads of one process, and the system's MPI. */
package org.stoneley.parallel.internal.transport;
