/** Where the points lie, and how fields are differentiated and interpolated on them. */
package org.stoneley.propagation.internal.fd.grid;
