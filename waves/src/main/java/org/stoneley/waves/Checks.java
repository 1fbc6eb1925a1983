package org.stoneley.waves;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.stoneley.compute.internal.Backend;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.run.Devices;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.propagation.internal.verify.Compared;
import org.stoneley.propagation.internal.verify.ExactCase;
import org.stoneley.propagation.internal.verify.SchemeTrial;
import org.stoneley.propagation.internal.verify.StandingStrain;

/**
 * Runs small cases whose answers have closed forms, to show that a back end works here.
 *
 * <pre>{@code
 * boolean sound = Checks.run("cpu", 0, OptionalInt.empty()).stream().allMatch(Checks.Result::passed);
 * }</pre>
 */
public final class Checks {
  private static final Accuracy ACCURACY = Accuracy.of(ExactCase.TOLERANCE);

  private Checks() {}

  /**
   * Runs every case. On another back end than {@code cpu}, each is also held to the results of that
   * one.
   *
   * @param threads how many threads to use, or 0 for one on each core
   * @param device the number of a GPU, if one is wanted
   * @throws BadInputException if the back end cannot run here
   */
  public static List<Result> run(String backend, int threads, OptionalInt device) {
    List<Result> results = new ArrayList<>();
    Supplier<Backend> tested = () -> Devices.open(backend, threads, device);
    for (String method : Methods.names()) {
      for (ExactCase exact : cases(method)) {
        Scheme scheme = Methods.plan(method, exact.problem(), ACCURACY);
        Compared traces = Compared.of(tested, threads, on -> SchemeTrial.run(scheme, on));
        double misfit = SchemeTrial.misfit(exact.problem(), traces.values(), exact.reference());
        String name = method.equals("fd") ? exact.name() : method + ": " + exact.name();
        results.add(new Result(name, misfit, ExactCase.TOLERANCE, traces.difference()));
      }
    }
    StandingStrain strain = new StandingStrain(4, 5);
    Compared forces = Compared.of(tested, threads, strain::forces);
    results.add(
        new Result(
            StandingStrain.NAME,
            strain.misfit(forces.values()),
            ExactCase.TOLERANCE,
            forces.difference()));
    return List.copyOf(results);
  }

  /** The other methods cost more, so each takes the first small case that it can run. */
  private static List<ExactCase> cases(String method) {
    return method.equals("fd")
        ? ExactCase.all()
        : ExactCase.small().stream()
            .filter(exact -> Methods.able(exact.problem(), ACCURACY).contains(method))
            .limit(1)
            .toList();
  }

  /** How one case came out. */
  public static final class Result {
    private final String name;
    private final double misfit;
    private final double limit;
    private final OptionalDouble difference;

    private Result(String name, double misfit, double limit, OptionalDouble difference) {
      this.difference = difference;
      this.name = name;
      this.misfit = misfit;
      this.limit = limit;
    }

    public String name() {
      return name;
    }

    /** The misfit of the worst receiver. */
    public double misfit() {
      return misfit;
    }

    /** The tolerance that the case was planned for. */
    public double limit() {
      return limit;
    }

    /** How far the results lie from the cpu back end's, relative to their size. It may be 1e-4. */
    public OptionalDouble differenceFromCpu() {
      return difference;
    }

    public boolean passed() {
      return misfit <= limit && difference.orElse(0) <= Compared.LIMIT;
    }
  }
}
