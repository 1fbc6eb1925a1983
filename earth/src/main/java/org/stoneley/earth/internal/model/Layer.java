package org.stoneley.earth.internal.model;

import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.globe.Weights;

/**
 * One layer of a {@link TessellatedModel}, between two discontinuities: a radial slowness {@link
 * Profile} at each vertex of a tessellation.
 */
public record Layer(String name, Tessellation tessellation, List<Profile> profiles)
    implements Serializable {
  public Layer {
    profiles = List.copyOf(profiles);
  }

  /** A layer whose profile at each vertex is a function of that direction. */
  public static Layer of(String name, Tessellation tessellation, Function<Vec3, Profile> profile) {
    return new Layer(
        name,
        tessellation,
        IntStream.range(0, tessellation.vertexCount())
            .mapToObj(vertex -> profile.apply(tessellation.vertex(vertex)))
            .toList());
  }

  /** Gives the interpolated profile under any direction. The function serves one thread. */
  public Function<Vec3, Profile> columns() {
    Weights weights = new Weights(tessellation);
    return direction -> {
      weights.at(direction);
      Profile a = profiles.get(weights.vertex(0));
      Profile b = profiles.get(weights.vertex(1));
      Profile c = profiles.get(weights.vertex(2));
      int nearest = 0;
      for (int corner = 1; corner < 3; corner++) {
        nearest = weights.weight(corner) > weights.weight(nearest) ? corner : nearest;
      }
      Profile nodes = profiles.get(weights.vertex(nearest));
      if (weights.weight(nearest) > 1 - 1e-9 || (a.equals(b) && b.equals(c))) {
        return nodes;
      }
      return Profile.sample(
          weights.blend(a.bottom(), b.bottom(), c.bottom()),
          weights.blend(a.top(), b.top(), c.top()),
          nodes.nodes(),
          (wave, r) -> weights.blend(a.at(wave, r), b.at(wave, r), c.at(wave, r)));
    };
  }

  /** Whether the wave can travel everywhere in the layer. */
  public boolean carries(Wave wave) {
    return profiles.stream()
        .map(profile -> profile.slowness(wave))
        .allMatch(values -> IntStream.range(0, values.length).allMatch(i -> values[i] > 0));
  }
}
