/**
 * Runs a program's tasks on a shared pool of nodes. Start at {@link org.stoneley.pool.Pool}.
 * Packages named {@code internal} carry no promise of compatibility.
 */
package org.stoneley.pool;
