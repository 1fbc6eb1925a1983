package org.stoneley.waves.internal.run;

import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.Reduction;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.output.TraceTable;
import org.stoneley.waves.internal.ranks.Chorus;
import org.stoneley.waves.internal.ranks.Collective;
import org.stoneley.waves.internal.ranks.RankShare;
import org.stoneley.waves.internal.ranks.Region;
import org.stoneley.waves.internal.ranks.Shareable;

/** The ranks of a run, which may be one. Rank 0 has the time loop, the files and the observer. */
final class Team implements AutoCloseable {
  private final Communicator ranks;
  private final Scheme scheme;
  private final Backend backend;
  private final @Nullable Part part;
  private final @Nullable Chorus chorus;
  private @Nullable Solver solver;

  private record Part(Shareable scheme, Region region, RankShare share) {}

  Team(Communicator ranks, Scheme scheme, Backend backend) {
    this.ranks = ranks;
    this.scheme = scheme;
    this.backend = backend;
    chorus =
        ranks.size() > 1 && scheme instanceof Collective
            ? new Chorus(ranks, scheme, backend)
            : null;
    if (ranks.size() == 1 || chorus != null) {
      part = null;
    } else if (scheme instanceof Shareable shareable) {
      Region region = shareable.region(ranks.rank(), ranks.size());
      part = new Part(shareable, region, new RankShare(ranks, region, backend));
    } else {
      throw new BadInputException("this method runs on one rank. Leave ranks out, or use fd.");
    }
  }

  /** The parts along x, y and z. */
  List<Integer> partition() {
    if (scheme instanceof Collective collective) {
      return collective.partition(ranks.size());
    }
    return part == null ? List.of(1, 1, 1) : part.region.partition().counts();
  }

  /** The memory of all ranks' fields. Collective. */
  long bytes() {
    return ranks.reduce(ownBytes(), Reduction.SUM);
  }

  /** The memory for the fields of this rank and of those that share its memory. Collective. */
  long bytesHere() {
    if (Ranks.underMpi()) {
      // A scheduler may show each process another GPU under the same number.
      return backend.isGpu()
          ? ownBytes()
          : (long) ((double) ownBytes() * Launcher.sharingHost(ranks.size()));
    }
    Need own = new Need(backend.isGpu() ? backend.description() : "host", ownBytes());
    return (long)
        ranks.gatherObjects(own).stream()
            .filter(need -> need.memory.equals(own.memory))
            .mapToDouble(Need::bytes)
            .sum();
  }

  private record Need(String memory, long bytes) implements Serializable {}

  /** Runs the job on rank 0, while the others follow it. Under MPI all get its outcome. */
  Outcome run(Forecast forecast, Supplier<Outcome> job) {
    if (ranks.size() == 1) {
      return job.get();
    }
    String plan = Fingerprint.ofPlan(forecast);
    if (ranks.gatherObjects(plan).stream().anyMatch(other -> !other.equals(plan))) {
      throw new BadInputException(
          "The ranks made different plans. Give them all the same case, model and Stoneley.");
    }
    if (ranks.rank() > 0) {
      if (part != null) {
        part.share.follow(() -> part.scheme.start(backend, part.share));
      } else if (chorus != null) {
        chorus.follow();
      }
      return shared(new Outcome(new TraceTable(List.of(), new float[0][], 0, 0), Optional.empty()));
    }
    Outcome outcome = job.get();
    if (chorus == null) {
      RankShare.dismiss(ranks);
    } else {
      chorus.dismiss();
    }
    return shared(outcome);
  }

  /** On rank 0. */
  Solver start() {
    if (chorus != null) {
      chorus.lead();
      solver = chorus;
    } else if (part != null) {
      part.share.lead();
      solver = part.scheme.start(backend, part.share);
    } else {
      solver = scheme.start(backend);
    }
    return solver;
  }

  /** On rank 0: the most time that a rank has waited for its neighbours. */
  double waitedSeconds() {
    return solver == null ? 0 : part == null ? solver.waitedSeconds() : part.share.waitedSeconds();
  }

  @Override
  public void close() {
    if (part != null) {
      part.share.close();
    }
    (chorus == null ? Optional.ofNullable(solver) : chorus.own()).ifPresent(Solver::close);
  }

  private long ownBytes() {
    if (ranks.size() > 1 && scheme instanceof Collective collective) {
      return collective.bytes(backend, ranks.rank(), ranks.size());
    }
    return part == null ? scheme.bytes(backend) : part.scheme.bytes(backend, part.region);
  }

  private record Summary(
      List<String> names, int length, double start, double interval, String failure)
      implements Serializable {}

  /** A trace at a time, since together they may pass the limit of one object. */
  private Outcome shared(Outcome own) {
    if (!Ranks.underMpi()) {
      return own;
    }
    TraceTable table = own.traces();
    boolean first = ranks.rank() == 0;
    Summary summary =
        ranks.broadcastObject(
            new Summary(
                List.copyOf(table.names()),
                first ? table.length() : 0,
                table.start(),
                table.interval(),
                own.failure().orElse("")),
            0);
    float[][] rows = new float[summary.names.size()][];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = first ? table.trace(summary.names.get(i)) : new float[summary.length];
      ranks.broadcast(MemorySegment.ofArray(rows[i]), 0);
    }
    return new Outcome(
        new TraceTable(summary.names, rows, summary.start, summary.interval),
        Optional.of(summary.failure).filter(cause -> !cause.isEmpty()));
  }
}
