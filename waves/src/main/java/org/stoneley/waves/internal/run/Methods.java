package org.stoneley.waves.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.dg.Galerkin;
import org.stoneley.waves.internal.fd.FiniteDifferences;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.kspace.KSpace;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.sem.SpectralElements;

/** The methods that this version has, and the choice among them. */
public final class Methods {
  /**
   * A method.
   *
   * @param obstacle why it cannot run a case, as a clause such as "it has a solid"
   */
  private record Entry(
      String name,
      Function<Problem, Optional<String>> obstacle,
      BiFunction<Problem, Accuracy, Scheme> plan) {}

  /** A method's plan, and why it is that method's, as a sentence. */
  record Choice(String method, String reason, Scheme scheme) {}

  /** With no method named, a case goes to the first that can run it. */
  private static final List<Entry> ALL =
      List.of(
          new Entry("fd", FiniteDifferences::obstacle, FiniteDifferences::plan),
          new Entry("kspace", KSpace::obstacle, KSpace::plan),
          new Entry("sem", SpectralElements::obstacle, SpectralElements::plan),
          new Entry("dg", Galerkin::obstacle, Galerkin::plan));

  private Methods() {}

  public static List<String> names() {
    return ALL.stream().map(Entry::name).toList();
  }

  /** The methods that can run a case. */
  public static List<String> able(Problem problem, Accuracy accuracy) {
    return ALL.stream()
        .filter(entry -> obstacle(entry, problem, accuracy).isEmpty())
        .map(Entry::name)
        .toList();
  }

  /** Plans a case by the method that the user named, or else by one that can run it. */
  static Choice choose(Problem problem, Accuracy accuracy, Optional<String> asked) {
    if (asked.isPresent()) {
      String name = SolverOptions.methodNamed(asked.get());
      return new Choice(name, "It was asked for.", plan(name, problem, accuracy));
    }
    List<String> passed = new ArrayList<>();
    for (Entry entry : ALL) {
      Optional<String> obstacle = obstacle(entry, problem, accuracy);
      if (obstacle.isEmpty()) {
        String reason =
            passed.isEmpty()
                ? "It can run this case, and is the first choice wherever it can."
                : "It can run this case. " + String.join(" ", passed);
        return new Choice(entry.name, reason, entry.plan.apply(problem, accuracy));
      }
      passed.add("Not %s, since %s.".formatted(entry.name, obstacle.get()));
    }
    List<String> causes =
        ALL.stream()
            .flatMap(entry -> obstacle(entry, problem, accuracy).stream())
            .distinct()
            .toList();
    throw new BadInputException(
        "no method can run this case"
            + (causes.size() == 1
                ? ": " + causes.getFirst() + "."
                : ". " + String.join(" ", passed)));
  }

  /** Plans a case by one method, or says why it cannot and which can. */
  public static Scheme plan(String name, Problem problem, Accuracy accuracy) {
    Optional<Entry> entry = ALL.stream().filter(e -> e.name.equals(name)).findFirst();
    Optional<String> obstacle =
        entry.isEmpty()
            ? Optional.of("it is not in this version")
            : obstacle(entry.get(), problem, accuracy);
    if (obstacle.isPresent()) {
      List<String> able = able(problem, accuracy);
      throw new BadInputException(
          "the method %s cannot run this case: %s. %s"
              .formatted(
                  name,
                  obstacle.get(),
                  able.isEmpty()
                      ? "No other method can either."
                      : "Use " + String.join(" or ", able) + "."));
    }
    return entry.orElseThrow().plan.apply(problem, accuracy);
  }

  private static Optional<String> obstacle(Entry entry, Problem problem, Accuracy accuracy) {
    return entry.name.equals("kspace")
            || accuracy.decomposition().equals(Accuracy.Decomposition.GLOBAL)
        ? entry.obstacle.apply(problem)
        : Optional.of("it has a decomposition or subdomains, which are for kspace");
  }
}
