/** The values that all modules share. */
package org.stoneley.base;
