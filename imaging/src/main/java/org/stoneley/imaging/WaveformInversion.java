package org.stoneley.imaging;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.Options;
import org.stoneley.base.internal.Require;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.formats.BadValueException;
import org.stoneley.imaging.internal.misfit.TraceMisfit;
import org.stoneley.imaging.internal.run.FwiWork;
import org.stoneley.imaging.internal.run.ImagingFolder;
import org.stoneley.imaging.internal.run.ImagingProblem;
import org.stoneley.imaging.internal.run.ImagingSettings;
import org.stoneley.imaging.internal.run.ImagingState;
import org.stoneley.imaging.internal.run.ImagingWork;
import org.stoneley.waves.Seismograms;

/**
 * Full-waveform inversion (FWI): finds the model whose shots match recorded ones. What is not set
 * is chosen from the data. Each setter overrides the key of its name in the case's {@code
 * [inversion]} table.
 *
 * {@snippet :
 * WaveformResult result = WaveformInversion.of(ImagingCase.read(Path.of("line.toml"))).output(Path.of("out")).run();
 * float[] vp = result.model().samples(Property.VP);
 * }
 */
public final class WaveformInversion extends ImagingJob<WaveformInversion, WaveformResult> {
  private static final int MOST_ITERATIONS = 10_000;
  private static final String WAVELETS = "wavelets.csv";

  private WaveformInversion(
      ImagingProblem problem, ImagingSettings settings, Pictures<WaveformResult> pictures) {
    super(problem, settings, pictures);
  }

  /** An inversion that writes no file. */
  public static WaveformInversion of(ImagingCase subject) {
    return new WaveformInversion(subject.problem(), subject.settings(), (_, _, _) -> {});
  }

  /** Which of vp, vs and density to find. By default those with bounds, or else the speeds. */
  public WaveformInversion parameters(Property... parameters) {
    return with(s -> s.parameters = List.of(parameters));
  }

  /** By default a parameter may go from half its least starting value to twice its greatest. */
  public WaveformInversion bounds(ModelBounds bounds) {
    return with(s -> s.bounds = bounds);
  }

  /** The upper edge of each band in Hz, rising. */
  public WaveformInversion bands(double... edges) {
    for (int n = 0; n < edges.length; n++) {
      if (!(edges[n] > (n == 0 ? 0 : edges[n - 1]))) {
        throw new BadValueException("bands", "give rising frequencies above 0, in Hz.");
      }
    }
    return with(s -> s.bands = Arrays.stream(edges).boxed().toList());
  }

  /** The most in each band. */
  public WaveformInversion iterations(int iterations) {
    Options.within("iterations", iterations, 1, MOST_ITERATIONS);
    return with(s -> s.iterations = iterations);
  }

  /**
   * The default is least squares. Where the start skips cycles, the adaptive misfit goes before
   * any.
   */
  public WaveformInversion misfit(WaveformMisfit misfit) {
    return with(s -> s.misfit = TraceMisfit.valueOf(misfit.name()));
  }

  /** How many shots only tell when to stop. The default is one in eight, and none of under four. */
  public WaveformInversion holdBack(int shots) {
    Options.within("hold_back", shots, 0, Integer.MAX_VALUE);
    return with(s -> s.holdBack = shots);
  }

  /**
   * The standard deviations in metres of the Gaussian that smooths each update. By default they
   * follow the band.
   */
  public WaveformInversion smoothing(double level, double vertical) {
    Require.positive("smoothing", level);
    Require.positive("smoothing", vertical);
    return with(s -> s.smoothing = List.of(level, vertical));
  }

  /** The weight of a penalty that prefers blocky models. The default is 0, and 0.01 is mild. */
  public WaveformInversion totalVariation(double weight) {
    Require.between("total_variation", weight, 0, 1000);
    return with(s -> s.totalVariation = weight);
  }

  @Override
  WaveformInversion copy(ImagingSettings others, Pictures<WaveformResult> drawn) {
    return new WaveformInversion(problem, others, drawn);
  }

  @Override
  ImagingWork work(boolean pooled, int ranks) {
    return new FwiWork(problem, settings, pooled, ranks);
  }

  @Override
  WaveformResult result(ImagingState state) {
    return new WaveformResult(problem.model(), state);
  }

  @Override
  String name() {
    return "fwi";
  }

  @Override
  List<String> files() {
    Stream<String> grids =
        Stream.concat(
            FwiWork.parameters(problem, settings).stream().map(Property::toString),
            Stream.of("illumination"));
    return Stream.concat(
            grids.flatMap(name -> ImagingFolder.gridFiles(name, problem.grid())),
            Stream.of(WAVELETS, "models.png", "misfit.png", "gathers.png", "illumination.png"))
        .toList();
  }

  @Override
  Map<String, Object> write(WaveformResult result, ImagingFolder folder) {
    for (Property property : result.parameters()) {
      folder.writeGrid(property.toString(), problem.grid(), result.model().samples(property));
    }
    folder.writeGrid("illumination", problem.grid(), result.illumination());
    result
        .wavelets()
        .ifPresent(wavelets -> AtomicFile.write(folder.path().resolve(WAVELETS), table(wavelets)));
    return result.figures();
  }

  private static String table(Seismograms wavelets) {
    var text = new StringBuilder("time," + String.join(",", wavelets.names()) + "\n");
    float[][] rows = wavelets.toArray();
    double[] times = wavelets.times();
    for (int n = 0; n < times.length; n++) {
      text.append(Numbers.number(times[n]));
      for (float[] row : rows) {
        text.append(',').append(row[n]);
      }
      text.append('\n');
    }
    return text.toString();
  }
}
