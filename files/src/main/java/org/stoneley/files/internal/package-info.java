/** What is said of each kind of file, and how each kind is converted. */
package org.stoneley.files.internal;
