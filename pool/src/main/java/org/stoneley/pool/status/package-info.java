/** What a running pool tells of its hosts, nodes and applications, as plain values. */
package org.stoneley.pool.status;
