/** The pool's server: who is present, who has which node, and what is remembered. */
package org.stoneley.pool.internal.server;
