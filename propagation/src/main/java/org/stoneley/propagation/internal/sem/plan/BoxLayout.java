package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.sem.mesh.BoxMesh;
import org.stoneley.propagation.internal.sem.mesh.DoublingLayers;
import org.stoneley.propagation.internal.sem.mesh.SupergridLayer;

/**
 * The planner's description of a box's spectral-element mesh: where the elements lie, between the
 * surfaces of a model's layers.
 *
 * @param edges those of the cells along x, and along y
 * @param reach how far dipping surfaces run on outside the box, in metres
 * @param ends the usual thickness of elements at the top and at the bottom
 * @param moves the metres by which the top and the bottom move down, to end on whole elements
 * @param rows from the top down
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BoxLayout(double[][] edges, double reach, double[] ends, double[] moves, List<Row> rows)
    implements CandidateMesh.Layout {
  /** An element layer, between two fractions of the way down one of the model's layers. */
  record Row(int layer, double from, double to, DoublingLayers.Kind kind) {}

  /**
   * Takes the absorbing layers across x, across y in 3D, over a top that has one, and at the
   * bottom.
   */
  BoxMesh mesh(Domain domain, List<LayerStack.Stratum> layers, List<SupergridLayer> absorbing) {
    if (rows.getLast().layer != layers.size() - 1) {
      throw new BadInputException("the mesh was laid out for other layers.");
    }
    BoxMesh.Span[] spans = {
      new BoxMesh.Span(edges[0], absorbing.get(0)),
      domain.is2D() ? BoxMesh.Span.section() : new BoxMesh.Span(edges[1], absorbing.get(1))
    };
    MeshHorizons levels = new MeshHorizons(domain, layers, spans, reach, ends);
    for (int end = 0; end < 2; end++) {
      if (moves[end] != 0) {
        levels.move(end * layers.size(), moves[end]);
      }
    }
    List<BoxMesh.Tier> tiers = new ArrayList<>();
    if (!domain.freeTop()) {
      tiers.addAll(
          rings(levels.get(0), -1, absorbing.get(absorbing.size() - 2), layers.getFirst())
              .reversed());
    }
    for (Row row : rows) {
      tiers.add(
          new BoxMesh.Tier(
              levels.get(row.layer),
              levels.get(row.layer + 1),
              row.from,
              row.to,
              row.kind,
              layers.get(row.layer).filling()));
    }
    tiers.addAll(rings(levels.get(layers.size()), 1, absorbing.getLast(), layers.getLast()));
    return new BoxMesh(domain.axes(), spans[0], spans[1], tiers);
  }

  /** The element layers over the top (-1) or under the bottom (1), from the box outward. */
  private static List<BoxMesh.Tier> rings(
      BoxMesh.Level face, int end, SupergridLayer layer, LayerStack.Stratum ground) {
    return IntStream.range(0, layer.rings())
        .mapToObj(n ->
            BoxMesh.Tier.absorbing(face, new SupergridLayer.Ring(layer, n, end), ground.filling()))
        .toList();
  }
}
