package org.stoneley.imaging;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stoneley.base.internal.Options;
import org.stoneley.base.internal.Require;
import org.stoneley.imaging.internal.run.ImagingFolder;
import org.stoneley.imaging.internal.run.ImagingProblem;
import org.stoneley.imaging.internal.run.ImagingSettings;
import org.stoneley.imaging.internal.run.ImagingState;
import org.stoneley.imaging.internal.run.ImagingWork;
import org.stoneley.imaging.internal.run.RtmWork;

/**
 * Reverse-time migration (RTM): puts the reflections of recorded shots where they came from. Each
 * setter overrides the key of its name in the case's {@code [migration]} table.
 *
 * {@snippet :
 * float[] image = Migration.of(ImagingCase.read(Path.of("line.toml"))).run().image();
 * }
 */
public final class Migration extends ImagingJob<Migration, MigrationResult> {
  private static final int MOST_ITERATIONS = 10_000;

  private Migration(
      ImagingProblem problem, ImagingSettings settings, Pictures<MigrationResult> pictures) {
    super(problem, settings, pictures);
  }

  /** A migration that writes no file. */
  public static Migration of(ImagingCase subject) {
    return new Migration(subject.problem(), subject.settings(), (_, _, _) -> {});
  }

  /** The upper edge of the band in Hz. By default it is that of the data. */
  public Migration maxFrequency(double hertz) {
    Require.positive("max_frequency", hertz);
    return with(s -> s.maxFrequency = hertz);
  }

  /**
   * The standard deviation in metres of the Gaussian that smooths the model first. The default is a
   * fifth of a wavelength.
   */
  public Migration smoothing(double metres) {
    Require.between("smoothing", metres, 0, 1e9);
    return with(s -> s.modelSmoothing = metres);
  }

  /**
   * The iterations of least-squares migration. The default is 0, and each costs about two
   * migrations.
   */
  public Migration iterations(int iterations) {
    Options.within("iterations", iterations, 0, MOST_ITERATIONS);
    return with(s -> s.leastSquaresIterations = iterations);
  }

  @Override
  Migration copy(ImagingSettings others, Pictures<MigrationResult> drawn) {
    return new Migration(problem, others, drawn);
  }

  @Override
  ImagingWork work(boolean pooled, int ranks) {
    return new RtmWork(problem, settings, pooled, ranks);
  }

  @Override
  MigrationResult result(ImagingState state) {
    return new MigrationResult(problem.grid(), state);
  }

  @Override
  String name() {
    return "rtm";
  }

  @Override
  List<String> files() {
    return Stream.of("image", "illumination")
        .flatMap(name ->
            Stream.concat(ImagingFolder.gridFiles(name, problem.grid()), Stream.of(name + ".png")))
        .toList();
  }

  @Override
  Map<String, Object> write(MigrationResult result, ImagingFolder folder) {
    folder.writeGrid("image", problem.grid(), result.image());
    folder.writeGrid("illumination", problem.grid(), result.illumination());
    return result.figures();
  }
}
