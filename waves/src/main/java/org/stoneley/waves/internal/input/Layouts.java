package org.stoneley.waves.internal.input;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.base.Vec3;

/** Reads a line or a grid of receivers from a case file, and gives their positions. */
final class Layouts {
  private Layouts() {}

  static List<Vec3> line(TomlTable line, int limit) {
    Vec3 start = line.allow("start", "end", "count").vector("start");
    return start.lineTo(line.vector("end"), line.integer("count", 2, limit));
  }

  static List<Vec3> grid(TomlTable grid, int limit) {
    Vec3 origin = grid.allow("origin", "spacing", "shape").vector("origin");
    Vec3 step = grid.vector("spacing");
    int[] n = grid.shape("shape", limit);
    List<Vec3> positions = new ArrayList<>();
    for (int k = 0; k < n[2]; k++) {
      for (int j = 0; j < n[1]; j++) {
        for (int i = 0; i < n[0]; i++) {
          positions.add(origin.plus(new Vec3(i * step.x(), j * step.y(), k * step.z())));
        }
      }
    }
    return positions;
  }
}
