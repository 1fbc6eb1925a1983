package org.stoneley.propagation.internal.ranks;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Reduction;
import org.stoneley.propagation.internal.method.Accumulator;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.MeshCells;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;

/**
 * The solvers of a {@link Collective} scheme, as one. Rank 0 broadcasts each call before it makes
 * it, and the other ranks make the same call on their own solvers (single program, multiple data).
 */
public final class SpmdSolver implements Solver {
  /** A call that travels to the other ranks. */
  private interface Call extends Serializable {
    void on(SpmdSolver proxy);
  }

  private final Communicator ranks;
  private final Scheme scheme;
  private final Backend backend;
  private @Nullable Solver own;
  private List<Field> state = List.of();
  private float[][] unusedSamples = new float[0][];
  private boolean dismissed;

  public SpmdSolver(Communicator ranks, Scheme scheme, Backend backend) {
    this.ranks = ranks;
    this.scheme = scheme;
    this.backend = backend;
  }

  /** On rank 0, builds every rank's solver. */
  public void lead() {
    everywhere(SpmdSolver::build);
  }

  /** On rank 0, lets the others return, whether or not they were started. */
  public void dismiss() {
    everywhere(proxy -> proxy.dismissed = true);
  }

  /** On any other rank, does as told until dismissed. */
  public void follow() {
    dismissed = false;
    while (!dismissed) {
      ranks.<Call>broadcastObject(_ -> {}, 0).on(this);
    }
  }

  /** This rank's solver, if it has been built. */
  public Optional<Solver> own() {
    return Optional.ofNullable(own);
  }

  /** Builds this rank's solver. Collective. */
  public void build() {
    own = ((Collective) scheme).start(backend, ranks);
    makeRoom(scheme);
  }

  @Override
  public void load(Scheme next) {
    solver().load(next);
    makeRoom(next);
  }

  private void makeRoom(Scheme recorded) {
    if (ranks.rank() > 0) {
      // Nobody reads them, so all channels share one row.
      unusedSamples = new float[recorded.channels()][];
      Arrays.fill(unusedSamples, new float[recorded.steps()]);
    }
  }

  @Override
  public void advance(int firstStep, int steps, float[][] raw) {
    tell(proxy -> proxy.solver().advance(firstStep, steps, proxy.unusedSamples));
    solver().advance(firstStep, steps, raw);
  }

  @Override
  public boolean keepTracesOnly() {
    return ask(Solver::keepTracesOnly);
  }

  @Override
  public List<Field> state() {
    everywhere(proxy -> proxy.state = proxy.solver().state());
    return IntStream.range(0, state.size()).<Field>mapToObj(Shared::new).toList();
  }

  @Override
  public Peak peak() {
    return ask(Solver::peak);
  }

  @Override
  public Vec3 peakPlace() {
    return ask(Solver::peakPlace);
  }

  @Override
  public double energy() {
    return ask(Solver::energy);
  }

  @Override
  public float[] sample(Quantity quantity, Lattice lattice, int steps) {
    return ask(solver -> solver.sample(quantity, lattice, steps));
  }

  @Override
  public void accumulate(Accumulator.Request request) {
    everywhere(proxy -> proxy.solver().accumulate(request));
  }

  @Override
  public Accumulator.Values accumulated(String name) {
    return ask(solver -> solver.accumulated(name));
  }

  @Override
  public Optional<MeshCells> cells() {
    return ask(Solver::cells);
  }

  /** The most that any rank has waited. */
  @Override
  public double waitedSeconds() {
    tell(SpmdSolver::longestWait);
    return longestWait();
  }

  private double longestWait() {
    return ranks.reduce(solver().waitedSeconds(), Reduction.MAX);
  }

  private interface Question<T> extends Serializable {
    T to(Solver solver);
  }

  private <T> T ask(Question<T> question) {
    tell(proxy -> question.to(proxy.solver()));
    return question.to(solver());
  }

  private void everywhere(Call call) {
    tell(call);
    call.on(this);
  }

  private void tell(Call call) {
    ranks.broadcastObject(call, 0);
  }

  private Solver solver() {
    return Objects.requireNonNull(own, "The solver is not built yet");
  }

  private static Call copy(int field, Box part, int length, boolean reading) {
    return proxy -> {
      if (reading) {
        proxy.state.get(field).read(part, new float[length]);
      } else {
        proxy.state.get(field).write(part, new float[length]);
      }
    };
  }

  private final class Shared implements Field {
    private final int number;

    Shared(int number) {
      this.number = number;
    }

    @Override
    public String name() {
      return state.get(number).name();
    }

    @Override
    public Shape shape() {
      return state.get(number).shape();
    }

    @Override
    public void read(Box part, float[] values) {
      tell(copy(number, part, values.length, true));
      state.get(number).read(part, values);
    }

    @Override
    public void write(Box part, float[] values) {
      tell(copy(number, part, values.length, false));
      state.get(number).write(part, values);
    }
  }
}
