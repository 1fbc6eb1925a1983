package org.stoneley.waves;

import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.run.Devices;
import org.stoneley.waves.internal.verify.ExactCase;

/** Runs small cases whose answers have closed forms, to show that a back end works here. */
public final class Checks {
  private Checks() {}

  /**
   * Runs every case.
   *
   * @param threads how many threads to use, or 0 for one on each core
   * @throws BadInputException if the back end cannot run here
   */
  public static List<Result> run(String backend, int threads) {
    return ExactCase.all().stream()
        .map(exact -> {
          try (Backend device = Devices.open(backend, threads)) {
            return new Result(exact.name(), exact.misfit(device), ExactCase.TOLERANCE);
          }
        })
        .toList();
  }

  /** How one case came out. */
  public static final class Result {
    private final String name;
    private final double misfit;
    private final double limit;

    private Result(String name, double misfit, double limit) {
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

    public boolean passed() {
      return misfit <= limit;
    }
  }
}
