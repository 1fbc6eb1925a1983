/** Ignite, which carries tasks, data and classes between applications and nodes. */
package org.stoneley.pool.internal.grid;
