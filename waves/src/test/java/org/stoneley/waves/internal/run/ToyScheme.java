package org.stoneley.waves.internal.run;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.PlanSummary;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.Work;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * A chaotic map in place of a wave, so that any lost bit of state shows in the traces. It takes two
 * steps a sample from 10 steps before time 0, and turns to NaN at step {@code nanAt}.
 */
record ToyScheme(int nanAt, long fieldBytes, double spacing) implements Scheme {
  static final ToyScheme SOUND = new ToyScheme(-1, 1000, 50);
  private static final Box BOX = new Box(-1, 2, 0, 2, -2, 2);

  /** A job whose one method has only this plan, and which therefore makes no check. */
  static Job job(CaseFile file, String method, Scheme scheme, Communicator ranks) {
    SolverOptions options = file.options().overriddenBy(Map.of("verify", false, "backend", "cpu"));
    Methods.Entry entry = new Methods.Entry(method, 0, _ -> Optional.empty(), (_, _) -> scheme);
    return new Job(
        file, options, new Plans(List.of(entry), file.problem(), options.accuracy()), ranks);
  }

  @Override
  public PlanSummary summary() {
    return new PlanSummary(
        BOX.points(),
        spacing,
        2,
        -0.02,
        0.002,
        515,
        4,
        new ErrorBudget(new LinkedHashMap<>(Map.of("toy", 0.01))),
        List.of());
  }

  @Override
  public List<Quantity> wavefield() {
    return List.of(Quantity.PRESSURE);
  }

  @Override
  public long bytes(Backend backend) {
    return fieldBytes;
  }

  @Override
  public Work work() {
    return new Work(0, points(), false);
  }

  @Override
  public SequencedMap<String, Object> choices() {
    return new LinkedHashMap<>();
  }

  @Override
  public float[][] seismograms(float[][] raw) {
    float[][] traces = new float[4][Math.clamp((raw[0].length - 9) / 2, 0, 251)];
    for (int c = 0; c < 4; c++) {
      for (int i = 0; i < traces[c].length; i++) {
        traces[c][i] = raw[c][10 + 2 * i];
      }
    }
    return traces;
  }

  @Override
  public Scheme withShot(Shot shot) {
    return this;
  }

  @Override
  public Solver start(Backend backend) {
    return new Toy(backend.allocate("u", Shape.volume(BOX, 1)), nanAt);
  }

  private record Toy(Field field, int nanAt) implements Solver {
    @Override
    public void load(Scheme next) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void advance(int firstStep, int steps, float[][] raw) {
      if (steps < 1 || steps > MAX_BATCH) {
        throw new AssertionError("A batch of " + steps);
      }
      float[] u = values();
      for (int n = firstStep; n < firstStep + steps; n++) {
        for (int i = 0; i < u.length; i++) {
          u[i] =
              n == nanAt ? Float.NaN : (float) Math.sin(3 * u[i] + u[(i + 7) % u.length] + i + n);
        }
        for (int c = 0; c < 4; c++) {
          raw[c][n] = u[c];
        }
      }
      field.write(BOX, u);
    }

    private float[] values() {
      float[] u = new float[(int) BOX.points()];
      field.read(BOX, u);
      return u;
    }

    @Override
    public List<Field> state() {
      return List.of(field);
    }

    @Override
    public Peak peak() {
      return new Peak(Math.abs(values()[0]), new Vec3(10, 20, 30));
    }

    @Override
    public double energy() {
      return 0;
    }

    @Override
    public float[] sample(Quantity quantity, Lattice lattice, int steps) {
      float[] samples = new float[(int) lattice.points()];
      Arrays.fill(samples, quantity == Quantity.PRESSURE ? values()[0] : 1500);
      return samples;
    }
  }
}
