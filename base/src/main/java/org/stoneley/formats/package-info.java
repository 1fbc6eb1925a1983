/** The refusal of bad input. It lies in the base module, so that every module can throw it. */
package org.stoneley.formats;
