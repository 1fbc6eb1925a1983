/** Where the points lie, and how fields are differentiated and interpolated on them. */
package org.stoneley.waves.internal.fd.grid;
