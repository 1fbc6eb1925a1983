package org.stoneley.propagation.internal.check;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.problem.InitialPressure;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The least norm that a receiver's error is divided by. On a node, in a shadow or before the first
 * arrival a receiver records only numerical noise, whose relative error never falls.
 *
 * <p>The floor is a share of the direct wave: the far field that the sources would send to the
 * receiver's distance through uniform ground. So a receiver beside a source raises no other's
 * floor. Where even the loudest receiver falls short of its direct wave, as in lossy ground, all
 * floors are lowered in step, unless nothing but noise is recorded.
 */
final class NoiseFloor {
  private static final double SHARE = 1e-3;

  /**
   * How much higher the floor is for a receiver that records nothing but noise. Without that, one
   * on a node would have the whole run refined until its boundaries reflected 0.003%.
   */
  static final double FOR_NOISE = 10;

  /** Under this share of the direct wave, single precision holds no signal. */
  private static final double FAINTEST = 1e-6;

  private static final int SAMPLES_PER_PERIOD = 4;

  private final Problem problem;
  private final Material ground;
  private final IdentityHashMap<Wavelet, double[]> wavelets = new IdentityHashMap<>();

  /** The norms of displacement, velocity and acceleration in the far field, times the distance. */
  private final double[] radiated = new double[3];

  /** The far field holds only from about this many metres. */
  private double nearest;

  private NoiseFloor(Problem problem) {
    this.problem = problem;
    ground = problem.model().at(problem.start());
    problem.sources().forEach(this::add);
    InitialPressure initial = problem.initialPressure();
    if (initial != null) {
      add(initial);
    }
  }

  /** Each receiver's floor, given the 2-norms of what each has recorded and of its change. */
  static double[] of(Problem problem, double[] norms, double[] changes) {
    double[] direct = new NoiseFloor(problem).directWaves();
    double loudest =
        IntStream.range(0, norms.length)
            .filter(r ->
                norms[r] >= SHARE * direct[r]
                    || (norms[r] >= FAINTEST * direct[r]
                        && changes[r] < ErrorEstimator.UNRELATED * norms[r]))
            .mapToDouble(r -> direct[r] > 0 ? norms[r] / direct[r] : 1)
            .max()
            .orElse(1);
    double share = SHARE * Math.min(1, loudest);
    return Arrays.stream(direct).map(norm -> share * norm).toArray();
  }

  private double[] directWaves() {
    List<Vec3> points =
        problem.sources().isEmpty()
            ? List.of(problem.start())
            : problem.sources().stream().map(Source::position).toList();
    Vec3 centre = points.stream().reduce(Vec3::plus).orElseThrow().times(1.0 / points.size());
    double extent = points.stream().mapToDouble(p -> p.minus(centre).length()).max().orElseThrow();
    return problem.receivers().stream()
        .mapToDouble(receiver ->
            transmitted(receiver)
                * spreading(Math.max(nearest, receiver.position().minus(centre).length() + extent)))
        .toArray();
  }

  /** Of a line, the part within a Fresnel zone counts, which is √(λ r) long. */
  private double spreading(double distance) {
    return problem.domain().is2D() ? Math.sqrt(nearest / distance) : 1 / distance;
  }

  /** What a plane wave keeps as it passes into the receiver's material, in the receiver's unit. */
  private double transmitted(Receiver receiver) {
    double here = impedance(problem.model().at(receiver.position()));
    double share = 2 * impedance(ground) / (impedance(ground) + here);
    return share
        * switch (receiver.recording()) {
          case DISPLACEMENT -> radiated[0];
          case VELOCITY -> radiated[1];
          case ACCELERATION -> radiated[2];
          case STRAIN_RATE -> radiated[2] / problem.model().at(receiver.position()).vp();
          case PRESSURE -> radiated[1] * here;
        };
  }

  /** The far-field terms of the Green's functions, with no radiation pattern. */
  private void add(Source source) {
    Wavelet wavelet = source.wavelet() instanceof Wavelet.Shifted d ? d.base() : source.wavelet();
    double[] norms = wavelets.computeIfAbsent(wavelet, this::norms);
    Material own = problem.model().at(source.position());
    double speed = own.isFluid() ? own.vp() : own.vs();
    double stiffness = 4 * Math.PI * own.density() * speed * speed;
    nearest = Math.max(nearest, speed / wavelet.highestFrequency());
    for (int n = 0; n < radiated.length; n++) {
      radiated[n] +=
          switch (source) {
            case Source.Pressure s -> Math.abs(s.amplitude()) * norms[n] / impedance(own);
            case Source.Force s -> s.force().length() * norms[n + 1] / stiffness;
            case Source.Moment s -> moment(s) * norms[n + 2] / (stiffness * speed);
          };
    }
  }

  /** That of a Gaussian with the same peak and the same fine detail, which is a lower bound. */
  private void add(InitialPressure initial) {
    double passing = initial.width() / ground.vp();
    double pressure = Math.abs(initial.at(initial.centre())) * initial.width() / 2;
    double velocity =
        pressure / impedance(ground) * Math.sqrt(passing / problem.sampling().interval());
    radiated[0] += velocity * passing;
    radiated[1] += velocity;
    radiated[2] += velocity / passing;
    nearest = Math.max(nearest, initial.width());
  }

  /**
   * The norms that a wavelet's integral, the wavelet and its first three derivatives would have as
   * traces, while it lasts.
   */
  private double[] norms(Wavelet wavelet) {
    double step = 1 / (SAMPLES_PER_PERIOD * wavelet.highestFrequency());
    double end = Math.min(wavelet.end(), wavelet.onset() + problem.sampling().end());
    double[] squares = new double[5];
    double integral = 0;
    for (int i = 0; wavelet.onset() + i * step <= end; i++) {
      double time = wavelet.onset() + i * step;
      double before = wavelet.at(time - step);
      double now = wavelet.at(time);
      double after = wavelet.at(time + step);
      integral += now * step;
      double[] values = {
        integral,
        now,
        (after - before) / (2 * step),
        (after - 2 * now + before) / (step * step),
        (wavelet.at(time + 2 * step) - 3 * after + 3 * now - before) / (step * step * step)
      };
      Arrays.setAll(squares, n -> squares[n] + values[n] * values[n]);
    }
    return Arrays.stream(squares)
        .map(sum -> Math.sqrt(sum * step / problem.sampling().interval()))
        .toArray();
  }

  private static double moment(Source.Moment m) {
    Vec3 diagonal = new Vec3(m.xx(), m.yy(), m.zz());
    Vec3 off = new Vec3(m.xy(), m.xz(), m.yz());
    return Math.sqrt(diagonal.dot(diagonal) / 2 + off.dot(off));
  }

  private static double impedance(Material material) {
    return material.density() * material.vp();
  }
}
