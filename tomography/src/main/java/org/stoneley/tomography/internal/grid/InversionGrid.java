package org.stoneley.tomography.internal.grid;

import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.tomography.internal.ray.LocalRays;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.TracedRay;
import org.stoneley.tomography.internal.solve.RowBuilder;
import org.stoneley.tomography.internal.solve.SparseRow;

/**
 * Nodes that each hold a change in the logarithm of slowness, in percent. For each wave the crust
 * and the mantle have a stack of sheets, from the top down, so the change may jump at the Moho. It
 * is linear between sheets. The core has none.
 */
public record InversionGrid(List<GridSheet> sheets) implements Serializable {
  public static final double PERCENT = 0.01;

  public InversionGrid {
    sheets = List.copyOf(sheets);
  }

  public int nodes() {
    return sheets.getLast().end();
  }

  public boolean hasBothWaves() {
    return sheets.getFirst().wave() != sheets.getLast().wave();
  }

  /** Whether the change varies only with depth. */
  public boolean isRadial() {
    return sheets.getFirst().level();
  }

  /** Gives the derivatives of a ray's time with respect to the nodes. It serves one thread. */
  public Function<TracedRay, SparseRow> rows(RayMedium medium) {
    Probe probe = new Probe(medium.model());
    NodeBasis basis = new NodeBasis(this, medium);
    RowBuilder row = new RowBuilder(nodes());
    return ray -> {
      probe.forget();
      basis.forget();
      ray.sample((point, layer, wave, length) -> {
        double time = length * probe.at(point).slowness(layer, wave);
        basis.visit(
            point,
            medium.ellipsoid().radius() - probe.meanRadius(),
            layer,
            wave,
            (node, share) -> row.add(node, PERCENT * time * share));
      });
      return row.take();
    };
  }

  /** The same for the last ray of a wave that was found in a radial model, on a radial grid. */
  public Function<Wave, SparseRow> rows(RayMedium medium, LocalRays rays) {
    NodeBasis basis = new NodeBasis(this, medium);
    RowBuilder row = new RowBuilder(nodes());
    Vec3 anywhere = sheets.getFirst().tessellation().vertex(0);
    return wave -> {
      rays.sample((depth, layer, time) ->
          basis.visit(
              anywhere,
              depth,
              layer,
              wave,
              (node, share) -> row.add(node, PERCENT * time * share)));
      return row.take();
    };
  }

  /** The change in speed, in percent, that a node's value means. */
  public static double speedChange(double value) {
    return Math.expm1(-PERCENT * value) / PERCENT;
  }
}
