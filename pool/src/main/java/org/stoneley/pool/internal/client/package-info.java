/** An application's side: its tasks and shared data, and a thread for each node that it holds. */
package org.stoneley.pool.internal.client;
