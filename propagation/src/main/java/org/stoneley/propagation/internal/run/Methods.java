package org.stoneley.propagation.internal.run;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.dg.Galerkin;
import org.stoneley.propagation.internal.dg.plan.DgDecisions;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.fd.plan.FdDecisions;
import org.stoneley.propagation.internal.kspace.KSpace;
import org.stoneley.propagation.internal.kspace.plan.KSpaceDecisions;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Restorable;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.SpectralElements;
import org.stoneley.propagation.internal.sem.plan.SemDecisions;

/** The methods that this version has, and which of them can run a case. */
public final class Methods {
  /**
   * A method.
   *
   * @param worthFrom it is planned only if the best plan so far costs more seconds than this
   * @param obstacle why it cannot run a case, as a clause such as "it has a solid"
   */
  public record Entry(
      String name,
      double worthFrom,
      Function<Problem, Optional<String>> obstacle,
      BiFunction<Problem, Accuracy, Scheme> plan) {
    /**
     * A method on a mesh, to be taken only where no other will serve. One on a grid stays as it is.
     */
    public Entry lastResortIfMeshed() {
      return worthFrom >= MESH ? new Entry(name, LAST_RESORT, obstacle, plan) : this;
    }
  }

  private static final double GRID = RunTimeModel.leastCost(false);

  /** Planning a mesh takes over a second, which the saving must repay twice. */
  private static final double MESH = RunTimeModel.leastCost(true) + 2.5;

  /**
   * dg costs tens of times what the others do, and is slow to plan: it serves where they cannot.
   */
  private static final double LAST_RESORT = 1e12;

  /** In the order of their cost to plan. */
  public static final List<Entry> ALL =
      List.of(
          new Entry("fd", GRID, FiniteDifferences::obstacle, FiniteDifferences::plan),
          new Entry("kspace", GRID, KSpace::obstacle, KSpace::plan),
          new Entry("sem", MESH, SpectralElements::obstacle, SpectralElements::plan),
          new Entry("dg", LAST_RESORT, Galerkin::obstacle, Galerkin::plan));

  private Methods() {}

  public static List<String> names() {
    return ALL.stream().map(Entry::name).toList();
  }

  /** The methods that can run a case. */
  public static List<String> able(Problem problem, Accuracy accuracy) {
    return able(ALL, problem, accuracy).stream().map(Entry::name).toList();
  }

  /** Plans a case by one method, or says why it cannot and which can. */
  public static Scheme plan(String name, Problem problem, Accuracy accuracy) {
    return plan(ALL, name, problem, accuracy);
  }

  /** Refuses a case that one method cannot run, and says which can. */
  static void requireAble(String name, Problem problem, Accuracy accuracy) {
    var _ = entryFor(ALL, name, problem, accuracy);
  }

  static Scheme plan(List<Entry> methods, String name, Problem problem, Accuracy accuracy) {
    return entryFor(methods, name, problem, accuracy).plan.apply(problem, accuracy);
  }

  /** Gives stored decisions as the record that their method keeps them in. */
  public interface StoredDecisions {
    <D extends Record> D as(Class<D> type);
  }

  /** The scheme of a method's {@link Restorable#decisions}, with no search. */
  static Scheme build(String name, Problem problem, Accuracy accuracy, StoredDecisions stored) {
    return switch (name) {
      case "fd" -> FiniteDifferences.build(problem, accuracy, stored.as(FdDecisions.class));
      case "kspace" -> KSpace.build(problem, accuracy, stored.as(KSpaceDecisions.class));
      case "sem" -> SpectralElements.build(problem, stored.as(SemDecisions.class));
      case "dg" -> Galerkin.build(problem, stored.as(DgDecisions.class));
      default -> throw new BadInputException("the method " + name + " is not in this version.");
    };
  }

  private static Entry entryFor(
      List<Entry> methods, String name, Problem problem, Accuracy accuracy) {
    Optional<Entry> entry = methods.stream().filter(e -> e.name.equals(name)).findFirst();
    Optional<String> obstacle =
        entry.isEmpty()
            ? Optional.of("it is not in this version")
            : obstacle(entry.get(), problem, accuracy);
    if (obstacle.isPresent()) {
      List<String> able = able(methods, problem, accuracy).stream().map(Entry::name).toList();
      throw new BadInputException(
          "the method %s cannot run this case: %s. %s"
              .formatted(
                  name,
                  obstacle.get(),
                  able.isEmpty()
                      ? "No other method can either."
                      : "Use " + String.join(" or ", able) + "."));
    }
    return entry.orElseThrow();
  }

  static List<Entry> requireAble(List<Entry> methods, Problem problem, Accuracy accuracy) {
    List<Entry> able = able(methods, problem, accuracy);
    if (able.isEmpty()) {
      List<String> causes =
          methods.stream()
              .flatMap(entry -> obstacle(entry, problem, accuracy).stream())
              .distinct()
              .toList();
      throw new BadInputException(
          "no method can run this case"
              + (causes.size() == 1
                  ? ": " + causes.getFirst() + "."
                  : ". " + String.join(" ", unable(methods, problem, accuracy))));
    }
    return able;
  }

  static List<String> unable(List<Entry> methods, Problem problem, Accuracy accuracy) {
    return methods.stream()
        .flatMap(entry ->
            obstacle(entry, problem, accuracy)
                .map(cause -> "Not %s, since %s.".formatted(entry.name, cause))
                .stream())
        .toList();
  }

  private static List<Entry> able(List<Entry> methods, Problem problem, Accuracy accuracy) {
    return methods.stream().filter(entry -> obstacle(entry, problem, accuracy).isEmpty()).toList();
  }

  private static Optional<String> obstacle(Entry entry, Problem problem, Accuracy accuracy) {
    return entry.name.equals("kspace")
            || accuracy.decomposition().equals(Accuracy.Decomposition.GLOBAL)
        ? entry.obstacle.apply(problem)
        : Optional.of("it has a decomposition or subdomains, which are for kspace");
  }
}
