package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.stoneley.base.Listener;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.modelfile.ModelFiles;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.grid.GridRequest;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.invert.InversionSettings;
import org.stoneley.tomography.internal.invert.Inverter;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.Tracer;

/** The long validations and the benchmarks, which {@code tomography/validate} runs. */
public final class Validate {
  static final Path ROOT = Path.of(System.getProperty("stoneley.root"));
  static final Path DATA = ROOT.resolveSibling("shared").resolve("data");

  private static final Listener NOTES =
      new Listener() {
        @Override
        public void notice(String message) {
          System.out.println(message);
        }
      };

  private Validate() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path scratch = Files.createDirectories(Path.of(arguments[1]));
    try (Tasks tasks = Tasks.concurrent()) {
      switch (arguments[0]) {
        case "rays" -> rays();
        case "models" -> ObsPyModels.run(scratch);
        case "events" ->
            RandomEvents.run(number(arguments, 3, 500), number(arguments, 2, 1), scratch);
        case "crusts" ->
            RandomCrusts.run(number(arguments, 3, 200), number(arguments, 2, 1), true, scratch);
        case "clusters" -> SyntheticCluster.calibrate(scratch, number(arguments, 2, 1));
        case "large" -> SyntheticCluster.time(scratch, number(arguments, 2, 100_000));
        case "usarray" -> usArray(scratch, tasks);
        case "tasmania" -> tasmania(scratch, tasks);
        case "global" ->
            WholeMantle.run(
                arguments.length > 2 ? Integer.parseInt(arguments[2]) : 300_000, scratch, tasks);
        case "sandia" -> BesideSandia.run(scratch, tasks);
        case "cholesky" -> LargeCholesky.outOfCore(scratch);
        case "dpotrf" -> LargeCholesky.inCore();
        default ->
            throw new IllegalArgumentException("There is no validation called " + arguments[0]);
      }
    }
  }

  private static int number(String[] arguments, int at, int otherwise) {
    return arguments.length > at ? Integer.parseInt(arguments[at]) : otherwise;
  }

  private static void rays() {
    TessellatedModel ak135 =
        Synthetic.ak135(ReferenceEllipsoid.SPHERE).on(Tessellation.of(CellRefinement.uniform(4)));
    for (TessellatedModel model : List.of(ak135, hmsl())) {
      Tracer tracer = new Tracer(new RayMedium(model));
      Random random = new Random(1);
      double best = 0;
      for (int round = 0; round < 6; round++) {
        long start = System.nanoTime();
        for (int i = 0; i < 3000; i++) {
          Vec3 from = Synthetic.anywhere(random);
          Vec3 to = Synthetic.away(from, random.nextDouble(30, 90), random);
          assertThat(
                  tracer
                      .trace(
                          Synthetic.phase("P"),
                          from.times(6350),
                          to.times(model.ellipsoid().seaLevel(to.z())))
                      .ray())
              .isNotNull();
        }
        best = Math.max(best, 3000 / seconds(start));
      }
      System.out.printf("%s: %.0f rays a second%n", model.description(), best);
    }
  }

  private static void usArray(Path scratch, Tasks tasks) throws IOException {
    List<String> lines = Files.readAllLines(DATA.resolve("usarray-2014/picks.csv"));
    Predicate<String> out = line -> Long.parseLong(line.substring(0, line.indexOf(','))) % 5 == 0;
    Result result =
        invert(part(lines, out.negate(), scratch.resolve("fitted.csv")), true, scratch, tasks);
    assertThat(
            leftOut(
                part(
                    lines,
                    out.and(line -> line.matches(".*,Pn?,[^,]*")),
                    scratch.resolve("left.csv")),
                result,
                scratch,
                tasks))
        .isLessThan(0.9);
  }

  private static void tasmania(Path scratch, Tasks tasks) throws IOException {
    Path all = DATA.resolve("tasmania/picks.csv");
    assertThat(invert(all, false, scratch, tasks).varianceReduction()).isGreaterThan(0.6);
    // The phases of one earthquake share the first nine letters of their names, and leave together.
    List<String> lines = Files.readAllLines(all);
    List<String> quakes =
        lines.stream().skip(1).map(line -> line.substring(0, 9)).distinct().sorted().toList();
    Predicate<String> out = line -> quakes.indexOf(line.substring(0, 9)) % 5 == 0;
    Result result =
        invert(part(lines, out.negate(), scratch.resolve("fitted.csv")), false, scratch, tasks);
    assertThat(leftOut(part(lines, out, scratch.resolve("left.csv")), result, scratch, tasks))
        .isLessThan(1);
  }

  private static Result invert(Path picks, boolean stationTerms, Path scratch, Tasks tasks) {
    long start = System.nanoTime();
    Duration before = ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    double auto = Double.NaN;
    InversionSettings settings =
        new InversionSettings(
            Inversion.DEFAULT_ITERATIONS,
            auto,
            auto,
            auto,
            auto,
            stationTerms,
            true,
            true,
            false,
            false,
            0,
            null,
            GridRequest.NONE,
            "");
    Folder folder = new Folder(scratch.resolve("model"));
    Result result =
        new Inverter(
                Picks.in(picks).read(RequiredColumns.TRAVEL_TIMES, Listener.SILENT),
                Model.read("ak135").predictor,
                settings,
                null,
                folder,
                new Tracing(tasks, NOTES))
            .run(false);
    result.write(folder);
    long busy =
        ProcessHandle.current().info().totalCpuDuration().orElseThrow().minus(before).toSeconds();
    System.out.printf(
        "variance reduction %.3f in %.0f s, with %d s of processor time%n",
        result.varianceReduction(), seconds(start), busy);
    return result;
  }

  /** The rms in the stored model over that in ak135, with each event's mean removed. */
  private static double leftOut(Path file, Result result, Path scratch, Tasks tasks) {
    PickTable table = Picks.in(file).read(RequiredColumns.TRAVEL_TIMES, Listener.SILENT);
    double[] start = Picks.in(file).predict(Model.read("ak135"), tasks);
    double[] end = Picks.in(file).predict(Model.read(scratch.resolve("model").toString()), tasks);
    double[] squares = new double[2];
    int count = 0;
    for (int[] event : table.byEvent()) {
      int[] own = Arrays.stream(event).filter(i -> Double.isFinite(start[i] + end[i])).toArray();
      count += own.length;
      for (int k = 0; k < 2; k++) {
        double[] predicted = k == 0 ? start : end;
        double[] residuals =
            Arrays.stream(own)
                .mapToDouble(i ->
                    table.picks().get(i).time()
                        + (result.table.relative() ? start[i] : 0)
                        - predicted[i])
                .toArray();
        double mean = Arrays.stream(residuals).average().orElse(0);
        squares[k] += Arrays.stream(residuals).map(r -> (r - mean) * (r - mean)).sum();
      }
    }
    double ratio = Math.sqrt(squares[1] / squares[0]);
    System.out.printf(
        "%d of %d left-out picks: rms %.4f s, from %.4f s, ratio %.3f%n",
        count, start.length, Math.sqrt(squares[1] / count), Math.sqrt(squares[0] / count), ratio);
    return ratio;
  }

  private static Path part(List<String> lines, Predicate<String> kept, Path file)
      throws IOException {
    return Files.write(
        file, Stream.concat(lines.stream().limit(1), lines.stream().skip(1).filter(kept)).toList());
  }

  static TessellatedModel hmsl() {
    return ModelFiles.read(
        DATA.resolve("emc-netcdf/HMSL-P06_dvp.nc").toString(),
        ReferenceEllipsoid.WGS84,
        System.out::println);
  }

  /** The most that a process has had in memory, or 0 if it has ended or this is not Linux. */
  static double peakMegabytes(long process) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/" + process + "/status"))) {
      return lines
          .filter(line -> line.startsWith("VmHWM"))
          .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024e-6)
          .sum();
    } catch (IOException | UncheckedIOException absent) {
      return 0;
    }
  }

  static double seconds(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
