package org.stoneley.waves.internal.survey;

import java.io.Serializable;
import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.problem.Siting;

/** A source or a receiver of a survey, and how it follows the shots. */
public record Mounted<T extends Serializable>(T item, Mount mount) implements Serializable {
  /** What a position means. */
  public enum Mount {
    /** It is a place in the model. */
    FIXED,
    /** It is an offset from the shot. */
    TOWED,
    /** Its x and y are an offset from the shot, and its z is a depth below the surface. */
    BURIED;

    /** Where a position lies at a shot. */
    public Vec3 at(Vec3 position, Vec3 shot, Siting siting) {
      return switch (this) {
        case FIXED -> position;
        case TOWED -> position.plus(shot);
        case BURIED -> siting.belowSurface(position.plus(new Vec3(shot.x(), shot.y(), 0)));
      };
    }
  }

  /** The sources at a shot, yet to be placed. */
  static List<Source> sourcesAt(List<Mounted<Source>> sources, Vec3 shot, Siting siting) {
    return sources.stream()
        .map(source -> source.item.at(source.mount.at(source.item.position(), shot, siting)))
        .toList();
  }

  /** The receivers at a shot, yet to be placed. */
  static List<Receiver> receiversAt(List<Mounted<Receiver>> receivers, Vec3 shot, Siting siting) {
    return receivers.stream()
        .map(receiver -> moved(receiver.item, receiver.mount, shot, siting))
        .toList();
  }

  private static Receiver moved(Receiver receiver, Mount mount, Vec3 shot, Siting siting) {
    return mount == Mount.FIXED
        ? receiver
        : new Receiver(
            receiver.name(),
            mount.at(receiver.position(), shot, siting),
            receiver.recording(),
            receiver.gauge().stream().map(point -> mount.at(point, shot, siting)).toList());
  }
}
