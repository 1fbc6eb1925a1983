/**
 * Where a survey's shots and channels stood in the field: SPS files, and what SEG-Y headers give.
 */
package org.stoneley.formats.internal.geometry;
