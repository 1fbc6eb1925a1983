/**
 * Processing of seismic data on ranks. Start at {@link org.stoneley.signal.DataSet}. Packages named
 * {@code internal} carry no promise of compatibility.
 */
package org.stoneley.signal;
