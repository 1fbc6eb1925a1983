package org.stoneley.waves.internal.fd.points;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.Site;
import org.stoneley.waves.internal.fd.physics.Allocator;
import org.stoneley.waves.internal.fd.physics.Component;
import org.stoneley.waves.internal.fd.physics.Equations;
import org.stoneley.waves.internal.fd.physics.Equations.Response;
import org.stoneley.waves.internal.fd.physics.Units;
import org.stoneley.waves.internal.problem.Source;
import org.stoneley.waves.internal.problem.Wavelet;
import org.stoneley.waves.internal.signal.Delays;
import org.stoneley.waves.internal.signal.Series;
import org.stoneley.waves.internal.signal.TimeDispersion;

/**
 * What the sources add in each step.
 *
 * <p>A force drives the terms that would record velocity at its place, and a pressure source those
 * that would record pressure. So the scheme is reciprocal wherever they stand.
 */
public final class Sources {
  /** A wavelet's running sum (-1), its values (0) or its increments (1). */
  private record Signal(Wavelet wavelet, int order) {}

  /**
   * A force in newtons or a rate of volume in m³/s, for each unit of a signal, spread as a term is.
   *
   * @param glut whether it is instead an increment of stress times volume, which skips the rheology
   */
  private record Drive(Term term, Signal signal, double strength, boolean glut) {}

  /** Where a drive goes, with a factor, and another at each point of a box. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Target(Field field, float[] coefficients, double factor) {}

  /** The drives that one sum of weights can stand for. */
  private record Kind(Component component, boolean glut) {}

  /** Of the strongest point's weight. A fault or a transducer drops the terms under it. */
  private static final double NEGLIGIBLE = 1e-5;

  private final Delays delays;
  private final Probes probes;
  private final Units units;
  private final int steps;
  private final List<Drive> drives = new ArrayList<>();
  private final Map<Signal, Integer> columns = new LinkedHashMap<>();
  private final List<double[]> series = new ArrayList<>();
  private final double[] peaks;
  private final double stressUnit;

  public Sources(
      List<Source> sources,
      Probes probes,
      Units units,
      TimeDispersion time,
      int steps,
      boolean secondOrder) {
    this.probes = probes;
    this.units = units;
    this.steps = steps;
    delays = new Delays(sources);
    sources.forEach(source -> add(source, secondOrder));
    for (Drive drive : drives) {
      if (columns.putIfAbsent(drive.signal, columns.size()) == null) {
        series.add(time.source(drive.signal.wavelet, drive.signal.order, steps));
      }
    }
    peaks = series.stream().mapToDouble(Series::peak).toArray();
    double largest = drives.stream().mapToDouble(d -> size(d, secondOrder)).reduce(0, Math::max);
    stressUnit = largest > 0 ? largest : 1;
  }

  /** The stress in pascals that the fields count as 1: about the most that one step adds. */
  public double stressUnit() {
    return stressUnit;
  }

  /** An upper bound on the memory of the table of signals. */
  public static Shape tableShape(List<Source> sources, int steps) {
    Delays delays = new Delays(sources);
    long wavelets =
        sources.stream()
            .flatMap(source -> delays.parts(source.wavelet()).stream())
            .map(Delays.Part::wavelet)
            .distinct()
            .count();
    return Shape.volume(Box.of(Math.toIntExact(3 * wavelets), steps, 1), 0);
  }

  private void add(Source source, boolean secondOrder) {
    Vec3 at = source.position();
    switch (source) {
      case Source.Force force -> {
        for (int axis = 0; axis < 3; axis++) {
          drive(probes.velocity(at, axis), source.wavelet(), 0, force.force().get(axis));
        }
      }
      case Source.Pressure pressure -> {
        // A rate of volume q gives p = ρ q' / 4πr.
        double rate = 4 * Math.PI * pressure.amplitude() / probes.material(at).density();
        double strength = secondOrder ? rate : rate * units.step();
        drive(probes.pressure(at), source.wavelet(), secondOrder ? 0 : -1, strength);
      }
      case Source.Moment m -> {
        Component[] parts = {
          Component.XX, Component.YY, Component.ZZ, Component.YZ, Component.XZ, Component.XY
        };
        double[] moments = {m.xx(), m.yy(), m.zz(), m.yz(), m.xz(), m.xy()};
        for (int n = 0; n < parts.length; n++) {
          if (moments[n] != 0) {
            Term term = probes.strain(at, parts[n]);
            drive(term, m.wavelet(), 1, -moments[n], true);
          }
        }
      }
    }
  }

  private void drive(List<Term> terms, Wavelet wavelet, int order, double strength) {
    for (Term term : strength == 0 ? List.<Term>of() : terms) {
      // The adjoint of a time derivative is its negative.
      double scale = term.scale() * (term.rate() ? -1 / units.step() : 1);
      drive(term, wavelet, order + (term.rate() ? 1 : 0), strength * scale, false);
    }
  }

  private void drive(Term term, Wavelet wavelet, int order, double strength, boolean glut) {
    for (Delays.Part part : delays.parts(wavelet)) {
      drives.add(
          new Drive(term, new Signal(part.wavelet(), order), strength * part.weight(), glut));
    }
  }

  private int column(Drive drive) {
    return columns.getOrDefault(drive.signal, 0);
  }

  /** What a drive adds to a field whose coefficient is 1, times the volume that it is spread on. */
  private double amount(Drive drive) {
    double toKernel =
        units.spacing() * (drive.term.component().isVelocity() ? 1 : units.impedance());
    return drive.strength * peaks[column(drive)] * (drive.glut ? 1 : toKernel);
  }

  private double size(Drive drive, boolean secondOrder) {
    double cell = units.spacing() * units.spacing() * units.spacing();
    return Math.abs(amount(drive)) / cell * (secondOrder ? units.step() : 1);
  }

  /** Copies the signals, each scaled to a peak of 1, to the back end. */
  public Field table(Allocator memory) {
    Box box = Box.of(Math.max(1, series.size()), steps, 1);
    Field table = memory.allocate("signals", Shape.volume(box, 0));
    float[] values = new float[Math.toIntExact(box.points())];
    for (int s = 0; s < series.size(); s++) {
      for (int n = 0; peaks[s] > 0 && n < steps; n++) {
        values[n * series.size() + s] = (float) (series.get(s)[n] / peaks[s]);
      }
    }
    table.write(box, values);
    return table;
  }

  /** The kernels that drive the velocities, or else the stresses, in a step and a window. */
  public List<Kernel> kernels(
      Equations equations, Field table, int step, boolean velocities, Box window) {
    // A coefficient may be the mean with the cell before, which has to be in the window too.
    Box known = window;
    for (Axis axis : Grid.AXES) {
      known = known.with(axis, window.low(axis) == 0 ? 0 : window.low(axis) + 1, window.high(axis));
    }
    Map<Field, List<Scatter.Term>> terms = new LinkedHashMap<>();
    Map<Kind, List<Drive>> sheets =
        new TreeMap<>(Comparator.comparing(Kind::component).thenComparing(Kind::glut));
    for (Drive drive : drives) {
      Kind kind = new Kind(drive.term.component(), drive.glut);
      Box box = reach(drive, known);
      if (kind.component.isVelocity() != velocities || box.points() == 0) {
        continue;
      }
      if (drive.signal.wavelet instanceof Wavelet.Delayed) {
        sheets.computeIfAbsent(kind, _ -> new ArrayList<>()).add(drive);
        continue;
      }
      for (Target target : targets(equations, kind, step, box)) {
        spread(
            drive,
            box,
            target.coefficients,
            target.factor,
            terms.computeIfAbsent(target.field, _ -> new ArrayList<>()));
      }
    }
    for (Map.Entry<Kind, List<Drive>> sheet : sheets.entrySet()) {
      Box box = hull(sheet.getValue(), known);
      pile(sheet.getValue(), box, targets(equations, sheet.getKey(), step, box), terms);
    }
    return terms.entrySet().stream()
        .filter(entry -> !entry.getValue().isEmpty())
        .<Kernel>map(entry -> new Scatter(entry.getKey(), table, entry.getValue()))
        .toList();
  }

  private static Box reach(Drive drive, Box within) {
    return new Gather.Patch(0, drive.term.x(), drive.term.y(), drive.term.z())
        .box()
        .overlap(within);
  }

  private static Box hull(List<Drive> drives, Box within) {
    return drives.stream().map(drive -> reach(drive, within)).reduce(Box::hull).orElseThrow();
  }

  private static List<Target> targets(Equations equations, Kind kind, int step, Box box) {
    List<Response> responses = equations.responses(kind.component, step);
    if (!kind.glut) {
      return responses.stream()
          .map(r -> new Target(r.target(), Patches.read(r.coefficient(), box), r.factor()))
          .toList();
    }
    // A stress with no stiffness behind it, as in a fluid, would never relax.
    float[] stiff = Patches.read(responses.getFirst().coefficient(), box);
    for (int n = 0; n < stiff.length; n++) {
      stiff[n] = kind.component.site() == Site.NORMAL ? 1 : Math.signum(stiff[n]);
    }
    return List.of(new Target(equations.field(kind.component, step + 1), stiff, 1));
  }

  /** Gives each grid point one term for each signal, however many drives of a kind touch it. */
  private void pile(
      List<Drive> sheet, Box box, List<Target> targets, Map<Field, List<Scatter.Term>> into) {
    Grid grid = probes.grid();
    boolean face = sheet.getFirst().term.component().site().onFace(2);
    double unit = stressUnit * grid.spacing() * grid.spacing();
    Map<Integer, List<Drive>> byColumn = new TreeMap<>();
    sheet.forEach(
        drive -> byColumn.computeIfAbsent(column(drive), _ -> new ArrayList<>()).add(drive));
    byColumn.forEach((column, same) -> {
      Pile pile = new Pile(box);
      same.forEach(drive -> pile.add(drive.term, reach(drive, box), amount(drive) / unit));
      for (Target target : targets) {
        List<Scatter.Term> list = into.computeIfAbsent(target.field, _ -> new ArrayList<>());
        pile.forEach((i, j, k, index, sum) -> {
          double weight = sum * target.factor / grid.axis(2).weight(face, k);
          if (Math.abs(weight) > NEGLIGIBLE && target.coefficients[index] != 0) {
            list.add(
                new Scatter.Term(i, j, k, column, (float) (weight * target.coefficients[index])));
          }
        });
      }
    });
  }

  private void spread(
      Drive drive, Box box, float[] coefficients, double factor, List<Scatter.Term> into) {
    Grid grid = probes.grid();
    Term term = drive.term;
    boolean face = term.component().site().onFace(2);
    double scale = amount(drive) * factor / (stressUnit * grid.spacing() * grid.spacing());
    int column = column(drive);
    int n = 0;
    for (int k = box.z0(); k < box.z1(); k++) {
      double plane =
          scale * term.z().weights()[k - term.z().first()] / grid.axis(2).weight(face, k);
      for (int j = box.y0(); j < box.y1(); j++) {
        double row = plane * term.y().weights()[j - term.y().first()];
        for (int i = box.x0(); i < box.x1(); i++) {
          double weight = row * term.x().weights()[i - term.x().first()] * coefficients[n++];
          if (Math.abs(weight) > 1e-12) {
            into.add(new Scatter.Term(i, j, k, column, (float) weight));
          }
        }
      }
    }
  }
}
