/**
 * The shots of a survey, made one at a time from a layout or from field geometry, and the SEG-Y
 * file that they fill. Nothing here knows of case files.
 */
package org.stoneley.waves.internal.survey;
