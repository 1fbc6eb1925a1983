/** Numbers and files as messages show them, and safe replacement of a command's results. */
package org.stoneley.base.internal;
