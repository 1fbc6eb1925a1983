package org.stoneley.imaging.internal.data;

import java.io.Serializable;
import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;

/**
 * The live traces of one shot.
 *
 * @param number what messages call it: its field record
 * @param shot with its points placed in the model
 */
public record ShotRecord(int number, Shot shot, List<Channel> channels) implements Serializable {
  /**
   * One recorded trace.
   *
   * @param row its place among the traces that a propagator gives for the shot
   * @param start the time of its first sample after the shot, in seconds
   * @param distance from the nearest source
   * @param offset the level distance from the first source, negative towards lower x
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Channel(
      int row,
      Receiver.Recording recording,
      double start,
      double distance,
      double offset,
      float[] samples)
      implements Serializable {
    public static Channel of(Shot shot, Receiver receiver, int row, double start, float[] samples) {
      Vec3 apart = receiver.position().minus(shot.sources().getFirst().position());
      double distance =
          shot.sources().stream()
              .mapToDouble(source -> source.position().minus(receiver.position()).length())
              .min()
              .orElseThrow();
      return new Channel(
          row,
          receiver.recording(),
          start,
          distance,
          Math.copySign(Math.hypot(apart.x(), apart.y()), apart.x()),
          samples);
    }

    Channel with(float[] others) {
      return new Channel(row, recording, start, distance, offset, others);
    }
  }

  ShotRecord with(List<Channel> others) {
    return new ShotRecord(number, shot, others);
  }
}
