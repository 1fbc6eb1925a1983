package org.stoneley.waves.internal.survey;

import java.io.Serializable;
import java.util.List;

/**
 * What a case says of its survey.
 *
 * @param bin the size of a CDP bin along x and y in metres, or nothing for the usual one
 */
public record SurveyLayout(SurveyShots shots, List<Double> bin) implements Serializable {}
