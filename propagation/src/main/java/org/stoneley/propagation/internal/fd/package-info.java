/** The method {@code fd}: finite differences on a staggered grid. */
package org.stoneley.propagation.internal.fd;
