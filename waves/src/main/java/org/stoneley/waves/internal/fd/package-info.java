/** The method {@code fd}: finite differences on a staggered grid. */
package org.stoneley.waves.internal.fd;
