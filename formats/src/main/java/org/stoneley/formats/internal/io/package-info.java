/** Plain files: atomic writes, raw floats, and the message for a file that will not open. */
package org.stoneley.formats.internal.io;
