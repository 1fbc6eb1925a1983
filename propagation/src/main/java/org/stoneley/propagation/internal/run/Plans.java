package org.stoneley.propagation.internal.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Fibres;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The cache of a case's plans, by method and refinement. Each is made once for all the ranks of a
 * process.
 */
public final class Plans {
  private final List<Methods.Entry> methods;
  private final Problem problem;
  private final Accuracy accuracy;
  private final Map<PlanKey, Scheme> made = new HashMap<>();

  public Plans(List<Methods.Entry> methods, Problem problem, Accuracy accuracy) {
    // Meshing a gridded section takes as long as many of its runs on a grid.
    this.methods =
        problem.domain().is2D() && problem.model() instanceof GriddedModel
            ? methods.stream().map(Methods.Entry::lastResortIfMeshed).toList()
            : methods;
    this.problem = Fibres.probed(problem);
    this.accuracy = accuracy;
  }

  /** The methods that can run the case. There is at least one, or the case is refused. */
  public List<Methods.Entry> able() {
    return Methods.requireAble(methods, problem, accuracy);
  }

  /** Why each other method cannot, a sentence each. */
  public List<String> unable() {
    return Methods.unable(methods, problem, accuracy);
  }

  /** The plan that a method starts from. */
  public PlanKey first(String method) {
    return new PlanKey(method, accuracy.refinement().factor());
  }

  /** Throws {@link org.stoneley.formats.BadInputException} if the planner refuses. */
  public synchronized Scheme get(PlanKey key) {
    return made.computeIfAbsent(
        key,
        _ ->
            Methods.plan(
                methods, key.method(), problem, accuracy.with(new Refinement(key.factor()))));
  }

  /**
   * Builds a plan from stored decisions, unless it is already made. {@link #get} then gives it in
   * place of the planner's own, until it is forgotten.
   */
  public synchronized Scheme restore(PlanKey key, Methods.StoredDecisions decisions) {
    Accuracy refined = accuracy.with(new Refinement(key.factor()));
    return made.computeIfAbsent(key, _ -> Methods.build(key.method(), problem, refined, decisions));
  }

  /** Lets go of a plan, which may hold a large mesh. */
  public synchronized void forget(PlanKey key) {
    made.remove(key);
  }

  /** The plans of the same case at another tolerance. */
  public Plans at(double tolerance) {
    return new Plans(methods, problem, accuracy.withTolerance(tolerance));
  }
}
