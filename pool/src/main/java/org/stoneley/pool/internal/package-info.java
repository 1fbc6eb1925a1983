/** The pool's workings. Nothing here or below carries a promise of compatibility. */
package org.stoneley.pool.internal;
