package org.stoneley.propagation.internal.run;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Footprint;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.Reduction;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.ranks.Collective;
import org.stoneley.propagation.internal.ranks.SpmdSolver;

/**
 * The ranks that run one plan together, which may be one. It builds their solvers, and sums their
 * memory. Rank 0 has the time loop, the files and the observer.
 */
public final class RankGroup implements AutoCloseable {
  private final Communicator ranks;
  private final Scheme scheme;
  private final Backend backend;
  private final @Nullable SpmdSolver spmd;
  private final Footprint footprint;
  private @Nullable Solver solver;

  public RankGroup(Communicator ranks, Scheme scheme, Backend backend) {
    this.ranks = ranks;
    this.scheme = scheme;
    this.backend = backend;
    if (ranks.size() > 1 && !(scheme instanceof Collective)) {
      throw new BadInputException("this method runs on one rank. Leave ranks out, or use fd.");
    }
    spmd = ranks.size() > 1 ? new SpmdSolver(ranks, scheme, backend) : null;
    footprint = Footprint.of(backend, this::ownBytes);
  }

  /** The parts along x, y and z. */
  public List<Integer> partition() {
    if (scheme instanceof Collective collective) {
      return collective.partition(ranks.size());
    }
    return List.of(1, 1, 1);
  }

  /** The memory of all ranks' fields. Collective. */
  public long bytes() {
    return ranks.reduce(footprint.bytes(), Reduction.SUM);
  }

  /** The memory for the fields of this rank and of those that share its memory. Collective. */
  public long bytesHere() {
    if (Ranks.underMpi()) {
      // A scheduler may show each process another GPU under the same number.
      return backend.isGpu()
          ? footprint.bytes()
          : (long) ((double) footprint.bytes() * Launcher.sharingHost(ranks.size()));
    }
    Need own = new Need(backend.isGpu() ? backend.description() : "host", footprint.bytes());
    return (long)
        ranks.gatherObjects(own).stream()
            .filter(need -> need.memory.equals(own.memory))
            .mapToDouble(Need::bytes)
            .sum();
  }

  /** Why one of this rank's fields cannot be held, however much memory is free. */
  public Optional<String> oversizedField() {
    return footprint.oversizedField(backend);
  }

  private record Need(String memory, long bytes) implements Serializable {}

  /** The lowest rank's cause, if any has one. Collective. */
  public Optional<String> firstOf(Optional<String> own) {
    return ranks.size() == 1
        ? own
        : ranks.gatherObjects(own.orElse("")).stream().filter(c -> !c.isEmpty()).findFirst();
  }

  /** Collective. */
  public void requireOnePlan(String digest) {
    if (ranks.size() > 1 && !ranks.gatherObjects(digest).stream().allMatch(digest::equals)) {
      throw new BadInputException(
          "The ranks made different plans. Give them all the same case, model and Stoneley.");
    }
  }

  /** On any rank but 0, does as that one's solver tells it, until dismissed. */
  public void follow() {
    if (spmd != null) {
      spmd.follow();
    }
  }

  /** On rank 0, lets the others stop following. */
  public void dismiss() {
    if (spmd != null) {
      spmd.dismiss();
    }
  }

  /** On rank 0. */
  public Solver start() {
    if (spmd != null) {
      spmd.lead();
      solver = spmd;
    } else {
      solver = scheme.start(backend);
    }
    return solver;
  }

  /**
   * Builds this rank's solver, where every rank makes the call. Rank 0 then uses its own while the
   * others {@link #follow}, as often as wanted.
   */
  public Solver build() {
    if (spmd != null) {
      spmd.build();
      solver = spmd;
    } else {
      solver = scheme.start(backend);
    }
    return solver;
  }

  /** On rank 0: the most time that a rank has waited for its neighbours. */
  public double waitedSeconds() {
    return solver == null ? 0 : solver.waitedSeconds();
  }

  @Override
  public void close() {
    (spmd == null ? Optional.ofNullable(solver) : spmd.own()).ifPresent(Solver::close);
  }

  private long ownBytes(Backend on) {
    if (ranks.size() > 1 && scheme instanceof Collective collective) {
      return collective.bytes(on, ranks.rank(), ranks.size());
    }
    return scheme.bytes(on);
  }
}
