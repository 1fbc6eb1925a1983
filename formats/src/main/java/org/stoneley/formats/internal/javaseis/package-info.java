/** JavaSeis 2006.3 data sets: a folder of XML descriptions, a trace map and extents. */
package org.stoneley.formats.internal.javaseis;
