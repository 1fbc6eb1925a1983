/** Who belongs to a pool: its directory, settings, certificates and token. */
package org.stoneley.pool.internal.identity;
