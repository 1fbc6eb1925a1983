/** A host: the process that lends a machine to the pool, and looks after its nodes. */
package org.stoneley.pool.internal.host;
