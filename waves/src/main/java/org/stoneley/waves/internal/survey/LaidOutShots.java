package org.stoneley.waves.internal.survey;

import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.problem.Siting;

/** The same sources fired at each of some shot points, into fixed and moving receivers. */
public record LaidOutShots(
    Siting siting,
    List<Vec3> points,
    List<Mounted<Source>> sources,
    List<Mounted<Receiver>> receivers)
    implements SurveyShots {
  @Override
  public int count() {
    return points.size();
  }

  @Override
  public SurveyShot get(int index) {
    Vec3 point = points.get(index);
    try {
      Shot shot =
          new Shot(
              Mounted.sourcesAt(sources, point, siting),
              Mounted.receiversAt(receivers, point, siting));
      return SurveyShot.numbered(index, siting.place(shot));
    } catch (BadValueException e) {
      throw new BadInputException(
          "shot %s at %s, %s".formatted(index + 1, siting.domain().describe(point), e.getMessage()),
          e);
    }
  }
}
