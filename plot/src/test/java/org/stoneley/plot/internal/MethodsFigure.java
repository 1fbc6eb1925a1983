package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.imageio.ImageIO;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Plan;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.Slice;

/**
 * Figure 2 of Modave et al. (2015), for all four methods: errors against the distance between nodes
 * and against the run time on one thread. Runs that are in the folder's table are not repeated.
 */
final class MethodsFigure {
  private static final double SIDE = 2000;
  private static final String CUBIC = "dg degree 3";
  private static final String HEADER =
      "curve,setting,points,order,nodes,seconds,two_norm,maximum,two_norm_above,maximum_above";
  private static final int WIDTH = 600;
  private static final int HEIGHT = 400;

  private static final Map<String, Color> COLOURS =
      Map.of(
          "fd",
          new Color(0x1f5fa8),
          "kspace",
          new Color(0x2e8b57),
          "sem",
          new Color(0xd08a3c),
          "dg",
          new Color(0xb03060),
          CUBIC,
          Color.BLACK);

  /** A row of the table. */
  private record Run(List<String> cells) {
    String curve() {
      return cells.getFirst();
    }

    /** The logarithm of a column, or of the mean distance between nodes. */
    double log(String column) {
      return column.equals("spacing")
          ? Math.log10(SIDE) - log("nodes") / 3
          : Math.log10(
              Double.parseDouble(cells.get(List.of(HEADER.split(",", -1)).indexOf(column))));
    }
  }

  private final Path table;
  private final Simulation simulation;
  private final Seismograms exact;

  private MethodsFigure(Path benchmarks, Path out) {
    table = out.resolve("methods.csv");
    simulation =
        Simulation.of(Case.read(benchmarks.resolve("dipping-6hz.toml"))).backend("cpu").threads(1);
    exact = Seismograms.read(benchmarks.resolve("dipping-6hz.csv"));
  }

  /** Takes the folder of the case, that of the results, and the curves to run. */
  public static void main(String[] args) throws IOException {
    Path out = Files.createDirectories(Path.of(args[1]));
    MethodsFigure figure = new MethodsFigure(Path.of(args[0]), out);
    if (!Files.exists(figure.table)) {
      Files.writeString(figure.table, HEADER + "\n");
    }
    for (String curve : List.of(args).subList(2, args.length)) {
      figure.run(curve);
    }
    ImageIO.write(figure.draw().image(), "png", out.resolve("methods.png").toFile());
    System.out.print(Files.readString(figure.table));
    for (String norm : List.of("two_norm", "maximum", "two_norm_above", "maximum_above")) {
      List<Run> all = figure.runs(CUBIC);
      System.out.printf(
          Locale.ROOT,
          "order of %s at degree 3: %.2f, and %.2f over the three finest meshes%n",
          norm,
          order(all, norm),
          order(all.subList(Math.max(0, all.size() - 3), all.size()), norm));
    }
  }

  private static double order(List<Run> runs, String norm) {
    SimpleRegression fit = new SimpleRegression();
    runs.forEach(run -> fit.addData(run.log("spacing"), run.log(norm)));
    return fit.getSlope();
  }

  private void run(String curve) throws IOException {
    if (curve.equals("paper")) {
      for (int cubes : List.of(16, 22, 28, 34)) {
        Simulation cubic = simulation.method(Method.DG).order(3);
        run(CUBIC, "spacing " + Math.round(SIDE / cubes), cubic.spacing(SIDE / cubes));
      }
    } else {
      for (double tolerance : List.of(0.03, 0.01, 0.003)) {
        run(
            curve,
            "tolerance " + tolerance,
            simulation.method(Method.named(curve)).tolerance(tolerance));
      }
    }
  }

  /** The time is this thread's in the time loop, so other programs hardly change it. */
  private void run(String curve, String setting, Simulation one) throws IOException {
    if (runs(curve).stream().anyMatch(run -> run.cells.get(1).equals(setting))) {
      return;
    }
    System.err.println(curve + ", " + setting);
    Clock clock = new Clock();
    Seismograms traces = one.listener(clock).run();
    Plan plan = clock.plans.getFirst();
    double nodes =
        plan.details().get("nodes") instanceof Number count
            ? count.doubleValue()
            : plan.points() * (plan.method() == Method.SEM ? Math.pow(plan.order(), 3) : 1);
    String row =
        String.format(
            Locale.ROOT,
            "%s,%s,%d,%d,%.0f,%.3g,%s,%s%n",
            curve,
            setting,
            plan.points(),
            plan.order(),
            nodes,
            clock.seconds,
            errors(traces, exact.names()),
            errors(traces, List.of("ABOVE.p")));
    Files.writeString(table, row, StandardOpenOption.APPEND);
  }

  private static final class Clock implements RunListener {
    private final List<Plan> plans = new ArrayList<>();
    private double began;
    private double seconds;

    @Override
    public void planned(Plan made) {
      plans.add(made);
    }

    /** The model's pictures are the last thing before the loop. */
    @Override
    public void model(Slice slice) {
      began = now();
    }

    @Override
    public void progress(Progress progress) {
      seconds = now() - began;
    }

    private static double now() {
      return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() * 1e-9;
    }
  }

  /** The relative error in the 2-norm and in the maximum norm, over some traces together. */
  private String errors(Seismograms traces, List<String> names) {
    DoubleSummaryStatistics wrong = new DoubleSummaryStatistics();
    DoubleSummaryStatistics right = new DoubleSummaryStatistics();
    for (String name : names) {
      float[] found = traces.trace(name);
      float[] expected = exact.trace(name);
      for (int n = 0; n < expected.length; n++) {
        wrong.accept(Math.pow(found[n] - expected[n], 2));
        right.accept(Math.pow(expected[n], 2));
      }
    }
    return String.format(
        Locale.ROOT,
        "%.2e,%.2e",
        Math.sqrt(wrong.getSum() / right.getSum()),
        Math.sqrt(wrong.getMax() / right.getMax()));
  }

  private List<Run> runs() throws IOException {
    return Files.readAllLines(table).stream()
        .skip(1)
        .map(line -> new Run(List.of(line.split(",", -1))))
        .toList();
  }

  private List<Run> runs(String curve) throws IOException {
    return runs().stream()
        .filter(run -> run.curve().equals(curve))
        .sorted(Comparator.comparingDouble(run -> run.log("seconds")))
        .toList();
  }

  private Sheet draw() throws IOException {
    Sheet sheet = new Sheet(2 * WIDTH, 2 * HEIGHT + 24);
    List<String> curves = runs().stream().map(Run::curve).distinct().sorted().toList();
    for (int panel = 0; panel < 4; panel++) {
      String x = panel % 2 == 0 ? "spacing" : "seconds";
      String y = panel < 2 ? "two_norm" : "maximum";
      Rectangle area = Sheet.inside(panel % 2 * WIDTH, panel / 2 * HEIGHT, WIDTH, HEIGHT);
      PlotAxis across =
          axis(x, x.equals("spacing") ? "mean distance between nodes in m" : "run time in s", 1);
      PlotAxis down = axis(y, "relative error", -1);
      for (String curve : curves) {
        Line2D line = new Line2D.Double();
        List<Run> runs = runs(curve);
        for (Run run : runs) {
          line.setLine(
              line.getX2(), line.getY2(), across.x(area, run.log(x)), down.y(area, run.log(y)));
          sheet.fill(new Ellipse2D.Double(line.getX2() - 4, line.getY2() - 4, 8, 8), colour(curve));
          if (!run.equals(runs.getFirst())) {
            sheet.stroke(line, colour(curve), 1.5f);
          }
        }
        if (curve.equals(CUBIC) && x.equals("spacing")) {
          double rise = runs.getFirst().log(x) - runs.getLast().log(x);
          double low = runs.getLast().log(y) - 0.12;
          line.setLine(
              line.getX2(),
              down.y(area, low),
              across.x(area, runs.getFirst().log(x)),
              down.y(area, low + 4 * rise));
          sheet.stroke(line, Color.LIGHT_GRAY, 3);
        }
      }
      sheet.frame(area, y.equals("maximum") ? "Maximum error" : "2-norm error", across, down);
    }
    int x = Sheet.LEFT;
    for (String curve : curves) {
      x = 30 + sheet.write(curve, colour(curve), x, 2 * HEIGHT + 14);
    }
    sheet.write("grey line: fourth order", Color.GRAY, x, 2 * HEIGHT + 14);
    return sheet;
  }

  private PlotAxis axis(String column, String label, int direction) throws IOException {
    DoubleSummaryStatistics range =
        runs().stream().mapToDouble(run -> run.log(column)).summaryStatistics();
    double half = direction * (0.6 * (range.getMax() - range.getMin()) + 0.02);
    double middle = (range.getMax() + range.getMin()) / 2;
    return PlotAxis.plain("log10 of the " + label, middle - half, middle + half);
  }

  private static Color colour(String curve) {
    return COLOURS.getOrDefault(curve, Color.GRAY);
  }
}
