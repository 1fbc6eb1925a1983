package org.stoneley.tomography.internal.predict;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.TracedRay;

/**
 * The derivative of a ray's time with respect to the slowness at one node of the model.
 *
 * @param node its place in the profile, from the bottom up
 * @param length the derivative, in km
 */
public record NodeWeight(Wave wave, int layer, int vertex, int node, double length)
    implements Serializable {
  /** A ray's row of sensitivities, in the order in which it first meets the nodes. */
  public static List<NodeWeight> of(TracedRay ray, Probe probe) {
    Map<NodeWeight, Double> sums = new LinkedHashMap<>();
    probe.forget();
    ray.sample((point, layer, wave, length) ->
        probe
            .at(point)
            .shares(
                layer,
                (_, vertex, node, share) -> {
                  if (share > 0) {
                    sums.merge(
                        new NodeWeight(wave, layer, vertex, node, 0), share * length, Double::sum);
                  }
                }));
    return sums.entrySet().stream()
        .map(e ->
            new NodeWeight(
                e.getKey().wave,
                e.getKey().layer,
                e.getKey().vertex,
                e.getKey().node,
                e.getValue()))
        .toList();
  }

  public Position position(TessellatedModel model) {
    Vec3 direction = model.layers().get(layer).tessellation().vertex(vertex);
    return Position.of(
        direction.times(model.ellipsoid().radius(profile(model).radii()[node], direction.z())),
        model.ellipsoid());
  }

  public double slowness(TessellatedModel model) {
    return profile(model).slowness(wave)[node];
  }

  private Profile profile(TessellatedModel model) {
    return model.layers().get(layer).profiles().get(vertex);
  }
}
