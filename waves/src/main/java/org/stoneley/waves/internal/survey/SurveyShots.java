package org.stoneley.waves.internal.survey;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.List;
import org.stoneley.propagation.Shot;

/** The shots of a survey. Each is made when it is asked for, so that many take little memory. */
public interface SurveyShots extends Serializable {
  /** The most shots of a survey. */
  int MOST = 1_000_000;

  int count();

  /**
   * A shot, counted from 0.
   *
   * @throws org.stoneley.formats.BadInputException with the shot and the point, if the model has no
   *     place for it
   */
  SurveyShot get(int index);

  /** A view of them all. */
  default List<Shot> asList() {
    return new AbstractList<>() {
      @Override
      public Shot get(int index) {
        return SurveyShots.this.get(index).shot();
      }

      @Override
      public int size() {
        return count();
      }
    };
  }

  /** Shots that a program has made and placed. */
  record Listed(List<Shot> shots) implements SurveyShots {
    @Override
    public int count() {
      return shots.size();
    }

    @Override
    public SurveyShot get(int index) {
      return SurveyShot.numbered(index, shots.get(index));
    }
  }
}
