/** Files that others defined. Only this package is public API. */
package org.stoneley.formats;
