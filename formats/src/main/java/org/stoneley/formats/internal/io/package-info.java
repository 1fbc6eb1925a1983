/** Plain files: lines of text, XML, raw floats, and the signatures that tell a file's format. */
package org.stoneley.formats.internal.io;
