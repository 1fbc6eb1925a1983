/**
 * Any file that Stoneley reads, whatever module it is for: {@link org.stoneley.files.FileInfo}
 * describes it, and {@link org.stoneley.files.Conversion} writes it in another format.
 */
package org.stoneley.files;
