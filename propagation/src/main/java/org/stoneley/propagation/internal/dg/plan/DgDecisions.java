package org.stoneley.propagation.internal.dg.plan;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.dg.mesh.DgMesher;
import org.stoneley.propagation.internal.dg.mesh.Slabs;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.mesh.UserTetMesh;
import org.stoneley.propagation.internal.dg.solve.DgDiscretization;
import org.stoneley.propagation.internal.dg.solve.DgPml;
import org.stoneley.propagation.internal.dg.solve.Stations;
import org.stoneley.propagation.internal.dg.solve.TetBasis;
import org.stoneley.propagation.internal.dg.solve.TimeStepLevels;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Everything that the dg planner chose (degree, cell size, PML and time steps), as plain values.
 * Checkpoints store them, so the names here and in the records within are part of their format.
 *
 * @param size that of the cells where waves are slowest, in metres
 * @param sizing null on a user's mesh
 * @param shortestStep that of level 0. Each further level doubles it
 * @param start the time before the first step
 * @param steps those of the last level
 */
public record DgDecisions(
    int degree,
    double size,
    @Nullable Sizing sizing,
    DgPml pml,
    double shortestStep,
    int lastLevel,
    double start,
    int steps,
    ErrorBudget errors,
    List<String> warnings) {
  /**
   * What the mesher of a box is given: see {@link DgMesher.Sizes}.
   *
   * @param heard the part of the box that needs fine cells, or null if all of it does
   */
  record Sizing(
      double slowest, double largest, List<DgMesher.Focus> foci, Reach.@Nullable Mask heard) {
    TetMesh mesh(Domain domain, EarthModel model, double size, Slabs slabs) {
      Predicate<Bounds> matters = heard == null ? _ -> true : new Reach(heard)::meets;
      return DgMesher.mesh(
          domain, model, new DgMesher.Sizes(size, slowest, largest, foci, matters), slabs);
    }
  }

  /** The plan of a problem for one run, with no search. */
  public DgPlan build(Problem problem) {
    TetMesh mesh =
        sizing == null
            ? UserTetMesh.of((MeshModel) problem.model(), pml.slabs())
            : sizing.mesh(problem.domain(), problem.model(), size, pml.slabs());
    double[] limits = TimeStepLevels.limits(mesh, degree, pml);
    return build(problem, mesh, new TimeStepLevels(mesh, limits, shortestStep, lastLevel), null);
  }

  /** The same from the parts that are slow to make, which the planner has at hand. */
  DgPlan build(Problem problem, TetMesh mesh, TimeStepLevels levels, @Nullable DgReuse reuse) {
    var discretization =
        new DgDiscretization(mesh, new TetBasis(degree), pml, levels, start, steps);
    return new DgPlan(
        this, discretization, new Stations(problem, discretization), errors, warnings, reuse);
  }
}
