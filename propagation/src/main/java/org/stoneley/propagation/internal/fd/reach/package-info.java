/** Where a shot's waves can be at each time, so that {@code fd} updates no other points. */
package org.stoneley.propagation.internal.fd.reach;
