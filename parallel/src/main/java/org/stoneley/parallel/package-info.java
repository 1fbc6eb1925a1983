/**
 * Data parallelism: ranks that pass messages, and arrays spread over them.
 *
 * <p>Start at {@link org.stoneley.parallel.Ranks}. A method called <em>collective</em> must be
 * called by every rank, in the same order and with matching arguments. Packages named {@code
 * internal} carry no promise of compatibility.
 */
package org.stoneley.parallel;
