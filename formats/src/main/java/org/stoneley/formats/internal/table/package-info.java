/** Tables with a header, as people and spreadsheets save them. */
package org.stoneley.formats.internal.table;
