/** Flat storage with long indices, and the transposes that work on it in place. */
package org.stoneley.parallel.internal.storage;
