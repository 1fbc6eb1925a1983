package org.stoneley.propagation.internal.dg.plan;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.dg.mesh.DgMesher;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.solve.DgDiscretization;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.MeshedInterfaces;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Reuses a dg plan for other models and shots. It lays a model in the planned mesh, and judges a
 * shot by the error estimates that sized that mesh.
 */
public final class DgReuse {
  private final DgRegion region;
  private final Accuracy accuracy;
  private final Candidate cells;

  DgReuse(DgRegion region, Accuracy accuracy, Candidate cells) {
    this.region = region;
    this.accuracy = accuracy;
    this.cells = cells;
  }

  /** The plan in another model. The cells, the steps and the PML stay. */
  DgPlan withModel(DgPlan plan, EarthModel model) {
    DgDiscretization kept = plan.discretization();
    ErrorBudget errors =
        plan.errors().with("model", BoxSearch.modelError(region, model, cells.size()));
    return new DgPlan(
        plan.decisions(),
        kept.withMesh(filled(kept.mesh(), model)),
        plan.stations(),
        errors,
        Planning.warningsOfModel(plan.warnings(), plan.errors(), errors, accuracy.tolerance()),
        this);
  }

  /** Refuses layers with an interface that the mesh does not follow. */
  TetMesh filled(TetMesh mesh, EarthModel model) {
    Domain domain = region.problem.domain();
    if (!(model instanceof LayeredModel layered)) {
      return mesh.withMaterials(cell -> DgMesher.average(domain, model, mesh.shape(cell)));
    }
    MeshedInterfaces followed = new MeshedInterfaces(domain, region.interfaces());
    // The material under each interface of the mesh that the model has too.
    Map<Integer, Material> byLabel = new HashMap<>();
    int label = 0;
    for (int n = 0; n < layered.interfaces().size(); n++) {
      Surface top = layered.interfaces().get(n);
      label =
          1 + followed.find(top, label).orElseThrow(() -> followed.unfollowed("an interface", top));
      byLabel.put(label, layered.layers().get(n + 1));
    }
    byLabel.put(0, layered.layers().getFirst());
    // Cells follow an interface only as far as a later one, which cuts it off.
    if (!layered.interfaces().isEmpty()
        && layered.interfaces().size() < followed.surfaces().size()
        && Feature.of(region.problem).containsKey(Feature.CROSSING_INTERFACES)) {
      throw MeshedInterfaces.refusal(
          "it lacks some of the planned interfaces, which cross, so the mesh follows the others only in part");
    }
    return mesh.withMaterials(cell -> {
      Material labelled = byLabel.get(mesh.label(cell));
      return labelled != null ? labelled : layered.at(mesh.shape(cell).centre());
    });
  }

  /** Why a plan does not serve a shot at other positions, as a sentence, if it does not. */
  Optional<String> obstacle(DgPlan plan, Problem shot) {
    DgRegion own = region.with(shot, accuracy);
    if (!BoxSearch.isFineEverywhere(region, accuracy) && !region.hears(own)) {
      return Optional.of(
          "its waves pass where no planned shot's do in time to be recorded, and the cells are coarse there.");
    }
    return nearField(plan, shot).or(() -> farField(plan, own));
  }

  private Optional<String> nearField(DgPlan plan, Problem shot) {
    TetMesh mesh = plan.discretization().mesh();
    Map<Vec3, Double> sizes = new HashMap<>();
    Function<Vec3, Double> size =
        at ->
            plan.stations().locator().find(at).map(in -> mesh.shape(in.cell()).size()).orElse(0.0);
    for (Source source : shot.pointSources()) {
      for (Receiver receiver : shot.receivers()) {
        double distance = receiver.position().minus(source.position()).length();
        double least =
            BoxSearch.CLEARANCE
                * accuracy.refinement().factor()
                * Math.max(
                    sizes.computeIfAbsent(source.position(), size),
                    sizes.computeIfAbsent(receiver.position(), size));
        if (distance > 0 && distance < least) {
          return Optional.of(Planning.nearField(distance, least));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<String> farField(DgPlan plan, DgRegion own) {
    SequencedMap<String, Double> causes = cells.errorsIn().apply(own);
    causes.put("time_steps", DgPlanner.stepError(own, plan.discretization().levels().step()));
    double error = new ErrorBudget(causes).total();
    double allowed = Math.max(accuracy.target(), plan.errors().total());
    if (error <= allowed) {
      return Optional.empty();
    }
    ToDoubleFunction<String> rise =
        cause -> causes.getOrDefault(cause, 0.0) - plan.errors().causes().getOrDefault(cause, 0.0);
    String cause =
        switch (Collections.max(causes.keySet(), Comparator.comparingDouble(rise))) {
          case "absorbing_layers" -> "the absorbing layers are too thin for its paths";
          case "points" -> "the cells at its sources or receivers are too large";
          default -> "its paths are longer than the planned ones";
        };
    return Optional.of(
        "%s, so it expects an error of %s, and the plan allows %s."
            .formatted(cause, show(error, 2), show(allowed, 2)));
  }
}
