package org.stoneley.waves.internal.survey;

import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;

/**
 * A shot that has been placed in the model, with the numbers that label its traces.
 *
 * @param record its field record number
 * @param channels one for each receiver
 */
public record SurveyShot(int record, Shot shot, List<Integer> channels) {
  /** The shot with this index, whose record and channels count from 1. */
  static SurveyShot numbered(int index, Shot shot) {
    return new SurveyShot(
        index + 1, shot, IntStream.rangeClosed(1, shot.receivers().size()).boxed().toList());
  }

  /** The mean position of the sources, from which offsets and midpoints are taken. */
  public Vec3 centre() {
    return shot.sources().stream()
        .map(Source::position)
        .reduce(Vec3::plus)
        .orElseThrow()
        .times(1.0 / shot.sources().size());
  }
}
