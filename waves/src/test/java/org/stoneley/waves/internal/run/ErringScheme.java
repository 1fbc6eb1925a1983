package org.stoneley.waves.internal.run;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.IntToDoubleFunction;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.PlanSummary;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.Work;
import org.stoneley.propagation.internal.run.RunTimeModel;

/**
 * A scheme for {@code Cases.SEABED} whose error is known: its traces are a sine, plus that share of
 * a cosine. Its costs grow with the factor as a real one's do.
 *
 * @param seconds its work at a factor of 1
 * @param bytes its memory at a factor of 1
 * @param energy by step. The peak is its square root
 */
record ErringScheme(
    double factor,
    double error,
    double expected,
    double seconds,
    double bytes,
    IntToDoubleFunction energy,
    Vec3 place)
    implements Scheme {
  private static final Box BOX = new Box(0, 1, 0, 1, 0, 1);
  private static final int SAMPLES = 251;

  ErringScheme(double factor, double error) {
    this(factor, error, 0.01, 1, 1000, _ -> 1, new Vec3(10, 20, 30));
  }

  ErringScheme costing(double work, double memory) {
    return new ErringScheme(factor, error, expected, work, memory, energy, place);
  }

  ErringScheme expecting(double misfit) {
    return new ErringScheme(factor, error, misfit, seconds, bytes, energy, place);
  }

  ErringScheme withEnergy(IntToDoubleFunction byStep, Vec3 at) {
    return new ErringScheme(factor, error, expected, seconds, bytes, byStep, at);
  }

  @Override
  public PlanSummary summary() {
    int steps = (int) Math.round(1000 * factor);
    ErrorBudget errors = new ErrorBudget(new LinkedHashMap<>(Map.of("toy", expected)));
    return new PlanSummary(
        Math.round(1000 * factor * factor * factor),
        100 / factor,
        2,
        0,
        4.0 / steps,
        steps,
        1,
        errors,
        errors.warning(0.03, _ -> "refine").stream().toList());
  }

  @Override
  public long bytes(Backend backend) {
    return (long) (bytes * factor * factor * factor);
  }

  @Override
  public Work work() {
    return new Work(seconds * RunTimeModel.growth(factor), points(), false);
  }

  @Override
  public SequencedMap<String, Object> choices() {
    return new LinkedHashMap<>();
  }

  /** The last raw sample counts the steps, so it is 1 only if no state was lost. */
  @Override
  public float[][] seismograms(float[][] raw) {
    double whole = raw[0][raw[0].length - 1] / raw[0].length;
    float[] trace = new float[SAMPLES * raw[0].length / steps()];
    for (int i = 0; i < trace.length; i++) {
      double phase = 2 * Math.PI * 8 * i / SAMPLES;
      trace[i] = (float) (whole * Math.sin(phase) + error * Math.cos(phase));
    }
    return new float[][] {trace, trace, trace, trace};
  }

  @Override
  public Scheme withShot(Shot shot) {
    return this;
  }

  @Override
  public Solver start(Backend backend) {
    Field count = backend.allocate("count", Shape.volume(BOX, 1));
    return new Solver() {
      @Override
      public void load(Scheme next) {
        throw new UnsupportedOperationException();
      }

      private int step() {
        float[] value = new float[1];
        count.read(BOX, value);
        return (int) value[0];
      }

      @Override
      public void advance(int firstStep, int steps, float[][] raw) {
        int before = step();
        for (int n = 0; n < steps; n++) {
          raw[0][firstStep + n] = before + n + 1;
        }
        count.write(BOX, new float[] {before + steps});
      }

      @Override
      public List<Field> state() {
        return List.of(count);
      }

      @Override
      public Peak peak() {
        return new Peak(Math.sqrt(energy()), place);
      }

      @Override
      public double energy() {
        return energy.applyAsDouble(step());
      }

      @Override
      public float[] sample(Quantity quantity, Lattice lattice, int steps) {
        float[] samples = new float[(int) lattice.points()];
        Arrays.fill(samples, (float) factor);
        return samples;
      }
    };
  }
}
