package org.stoneley.propagation.internal.sem.plan;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Surface;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.MeshedInterfaces;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.mesh.BoundedMaterial;
import org.stoneley.propagation.internal.sem.mesh.BoxMesh;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.RegionMaterial;

/**
 * Lays another model in the spectral-element mesh of a box, which was planned for any model within
 * some bounds. The elements, the step, the absorbing layers and the relaxation mechanisms stay.
 * Only the materials are new, and with them the error to expect of jumps inside elements.
 */
public final class SemRefill {
  /** The mesh with a model's materials, and the misfit of that model's jumps inside elements. */
  record Filled(HexMesh mesh, double averaging) {}

  private final Problem planned;
  private final Accuracy accuracy;
  private final LayerStack strata;
  private final BoxMesh mesh;
  private final MeshedInterfaces followed;

  SemRefill(Problem planned, Accuracy accuracy, LayerStack strata, BoxMesh mesh) {
    this.planned = planned;
    this.accuracy = accuracy;
    this.strata = strata;
    this.mesh = mesh;
    followed = new MeshedInterfaces(planned.domain(), interfaces(strata));
  }

  double tolerance() {
    return accuracy.tolerance();
  }

  /** The mesh in the materials that set the CFL limit. */
  HexMesh stiffest() {
    return mesh.withFillings(filling -> new RegionMaterial.Uniform(filling.typical()));
  }

  /** Refuses a model with an interface that the mesh does not follow, or with its water moved. */
  Filled fill(EarthModel model) {
    LayerStack own = new LayerStack(planned.withModel(model), null);
    requireBreaks(own);
    List<RegionMaterial> fillings = fillings(own.layers());
    // Layers of one medium have equal fillings in the plan, so only identity tells them apart.
    IdentityHashMap<RegionMaterial, RegionMaterial> replaced = new IdentityHashMap<>();
    for (int n = 0; n < fillings.size(); n++) {
      LayerStack.Stratum layer = strata.layers().get(n);
      if (fillings.get(n).isFluid() != layer.filling().isFluid()) {
        throw MeshedInterfaces.refusal(
            "it has %s where the mesh has %s, under the %s %s"
                .formatted(
                    layer.filling().isFluid() ? "a solid" : "a fluid",
                    layer.filling().isFluid() ? "a fluid" : "a solid",
                    n == 0 ? "top" : "interface",
                    followed.describe(layer.top())));
      }
      replaced.put(
          layer.filling(), new BoundedMaterial(fillings.get(n), layer.filling().typical()));
    }
    return new Filled(mesh.withFillings(replaced::get), averaging(own));
  }

  /** What fills each of the mesh's layers. One of the model's may span several. */
  private List<RegionMaterial> fillings(List<LayerStack.Stratum> own) {
    List<RegionMaterial> fillings = new ArrayList<>();
    RegionMaterial above = own.getFirst().filling();
    for (LayerStack.Stratum layer : own.subList(1, own.size())) {
      OptionalInt found = followed.find(layer.top(), fillings.size());
      if (found.isPresent()) {
        fillings.addAll(Collections.nCopies(found.getAsInt() + 1 - fillings.size(), above));
        above = layer.filling();
      } else if (layer.filling().isFluid() != above.isFluid()) {
        throw followed.unfollowed("a boundary between fluid and solid", layer.top());
      } else if (layer.isUniform()
          ? !layer.filling().equals(above)
          : !isPlannedJump(2, layer.top().depthAt(planned.domain().low()))) {
        throw followed.unfollowed("an interface", layer.top());
      }
    }
    fillings.addAll(Collections.nCopies(strata.layers().size() - fillings.size(), above));
    return fillings;
  }

  private void requireBreaks(LayerStack own) {
    for (int axis = 0; axis < 2; axis++) {
      for (double at : own.breaks(axis)) {
        if (!isPlannedJump(axis, at)) {
          throw MeshedInterfaces.refusal(
              "it has an upright interface at %s = %s m, which the mesh does not follow"
                  .formatted(axis == 0 ? "x" : "y", show(at)));
        }
      }
    }
  }

  /** The plan allows for each jump of its own grid, even one that lies inside elements. */
  private boolean isPlannedJump(int axis, double at) {
    return planned.model() instanceof GriddedModel grid
        && grid.interfaces().jumps(axis).stream()
            .anyMatch(
                jump -> Math.abs(jump.at() - at) <= Bounds.ROUNDING * planned.domain().diagonal());
  }

  /** Elements are thinner only at the depths where the planned model jumps. */
  private double averaging(LayerStack own) {
    List<Double> jumps = jumps(own);
    List<Double> allowed =
        interfaces(own).equals(followed.surfaces())
            ? jumps(strata)
            : Collections.nCopies(jumps.size(), 0.0);
    return IntStream.range(0, jumps.size())
        .mapToDouble(n -> BoxMesher.averaging(accuracy, jumps.get(n), allowed.get(n)))
        .reduce(BoxMesher.averaging(accuracy, own.wall(), 0), Math::max);
  }

  private static List<Double> jumps(LayerStack stack) {
    return stack.layers().stream().flatMap(layer -> layer.jumps().stream()).toList();
  }

  private static List<Surface> interfaces(LayerStack stack) {
    return stack.layers().stream().skip(1).map(LayerStack.Stratum::top).toList();
  }
}
