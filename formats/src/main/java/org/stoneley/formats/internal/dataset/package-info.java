/**
 * What JavaSeis and SEG-Y have in common as data sets: traces of one length, each with a header of
 * named fields, on a framework of axes.
 */
package org.stoneley.formats.internal.dataset;
