package org.stoneley.imaging;

import static org.stoneley.base.internal.Numbers.show;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.Require;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.imaging.internal.data.DataReader;
import org.stoneley.imaging.internal.data.LineSources;
import org.stoneley.imaging.internal.data.RecordedData;
import org.stoneley.imaging.internal.data.ShotRecord;
import org.stoneley.imaging.internal.run.ImagingProblem;
import org.stoneley.imaging.internal.run.ImagingSettings;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.problem.Models;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.Siting;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.internal.input.ImagingFile;

/**
 * Recorded shots and a model on a grid, for a {@link WaveformInversion} or a {@link Migration}. It
 * never changes, and holds all its traces in memory.
 *
 * {@snippet :
 * ImagingCase fromFile = ImagingCase.read(Path.of("line.toml"));
 * ImagingCase fromValues = ImagingCase.of(start, Domain.covering(grid), recordedShots).offsets(100, 3000);
 * }
 */
public final class ImagingCase {
  private final ImagingProblem problem;
  private final ImagingSettings settings;

  private ImagingCase(ImagingProblem problem, ImagingSettings settings) {
    this.problem = problem;
    this.settings = settings;
  }

  /**
   * Reads a case file that has a {@code [data]} table, and the traces that it names. Its other
   * tables become the defaults of an inversion or a migration.
   *
   * @throws BadInputException with the file, the place and the cure
   */
  public static ImagingCase read(Path file) {
    ImagingFile read = ImagingFile.read(file);
    List<String> warnings = new ArrayList<>(read.warnings());
    RecordedData data = DataReader.read(read, warnings::add);
    data.leftOut().warning().ifPresent(warnings::add);
    return new ImagingCase(
        new ImagingProblem(read.domain(), read.model(), data, List.copyOf(warnings), read.inputs()),
        ImagingSettings.of(read));
  }

  /** Whether a case file has recorded data, and so is one for {@link #read}. */
  public static boolean isAt(Path file) {
    return ImagingFile.isAt(file);
  }

  /**
   * A case from a program's values. Traces that are all zero are left out and counted.
   *
   * @param model on the grid that the result is to lie on
   * @throws BadInputException if a shot lies outside the domain, or has a trace that none of its
   *     receivers records, or the shots differ in their sample interval
   */
  public static ImagingCase of(VelocityModel model, Domain domain, List<RecordedShot> shots) {
    if (model.grid().isEmpty()) {
      throw new BadValueException(
          "model", "an image lies on a grid, and this model has layers. Give it on a grid.");
    }
    if (shots.isEmpty()) {
      throw new BadValueException("shots", "there are none.");
    }
    var siting = new Siting(domain, Models.within(model, domain, _ -> {}));
    var triage = new RecordedData.Triage();
    double interval = shots.getFirst().traces().interval();
    List<ShotRecord> records = new ArrayList<>();
    for (RecordedShot shot : shots) {
      try {
        if (Math.abs(shot.traces().interval() - interval) > 1e-6 * interval) {
          throw new BadValueException(
              "traces", "their sample interval is not that of the first shot. Resample them.");
        }
        records.add(
            record(records.size() + 1, siting.place(shot.shot()), shot.traces(), domain, triage));
      } catch (BadValueException e) {
        throw new BadInputException("shot " + (records.size() + 1) + ", " + e.getMessage(), e);
      }
    }
    RecordedData data = RecordedData.of(records, interval, false, triage.leftOut());
    return new ImagingCase(
        new ImagingProblem(
            domain, model, data, data.leftOut().warning().stream().toList(), List.of()),
        new ImagingSettings());
  }

  private static ShotRecord record(
      int number, Shot shot, Seismograms traces, Domain domain, RecordedData.Triage triage) {
    List<Integer> axes =
        shot.sources().stream().anyMatch(Problem::makesSh) ? List.of(0, 1, 2) : domain.axes();
    Set<String> left = new LinkedHashSet<>(traces.names());
    double start = traces.times()[0];
    List<ShotRecord.Channel> channels = new ArrayList<>();
    int row = 0;
    for (Receiver receiver : shot.receivers()) {
      for (String component : receiver.recording().components(axes)) {
        String name = receiver.name() + "." + component;
        if (left.remove(name) && triage.isLive(traces.trace(name), false)) {
          channels.add(ShotRecord.Channel.of(shot, receiver, row, start, traces.trace(name)));
        }
        row++;
      }
    }
    if (!left.isEmpty()) {
      throw new BadValueException(
          "traces", "no receiver of the shot records " + Numbers.some(left) + ".");
    }
    return new ShotRecord(number, shot, channels);
  }

  /**
   * This case with only the traces whose level distance from their source is in a range, in metres.
   */
  public ImagingCase offsets(double least, double greatest) {
    Require.between("offsets", least, 0, greatest);
    return with(problem.data().withOffsets(least, greatest));
  }

  /** This case with only the samples in a range of times after each shot, in seconds. */
  public ImagingCase times(double first, double last) {
    Require.between("times", first, 0, last);
    return with(problem.data().withTimes(first, last));
  }

  /**
   * This case with each shot's wavelet to be estimated from its traces, in place of the one given.
   */
  public ImagingCase estimatingWavelet() {
    return with(problem.data().estimatingWavelet());
  }

  /** This 2D case with its traces, which are those of point sources, turned into those of lines. */
  public ImagingCase fromPointSources() {
    Domain domain = problem.domain();
    if (!domain.is2D()) {
      throw new BadInputException("The sources of a 3D case are points already.");
    }
    return with(
        LineSources.from(
            problem.data(), new Siting(domain, Models.within(model(), domain, _ -> {}))));
  }

  /** This case with another model to start from, as the result of an inversion. */
  public ImagingCase withModel(VelocityModel model) {
    if (!model.grid().equals(model().grid())) {
      throw new BadValueException(
          "model", "it lies on another grid than the case's. Keep that grid.");
    }
    return new ImagingCase(
        new ImagingProblem(
            problem.domain(), model, problem.data(), problem.warnings(), problem.inputs()),
        settings);
  }

  public VelocityModel model() {
    return problem.model();
  }

  public Domain domain() {
    return problem.domain();
  }

  /** What is allowed but looks like a mistake, a sentence each. A run repeats these. */
  public List<String> warnings() {
    return problem.warnings();
  }

  /** Facts for people to read, by label. Their wording may change. */
  public SequencedMap<String, String> describe() {
    RecordedData data = problem.data();
    RegularGrid grid = problem.grid();
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "model",
        domain().axes().stream()
                .map(axis -> Integer.toString(grid.count(axis)))
                .collect(Collectors.joining(" by "))
            + " samples");
    facts.put(
        "data",
        "%s shots with %s traces, used from %s to %s s"
            .formatted(
                Numbers.count(data.shots().size()),
                Numbers.count(data.traces()),
                show(data.from()),
                show(data.to())));
    facts.put(
        "recorded",
        data.shots().stream()
            .flatMap(shot -> shot.channels().stream())
            .map(channel -> channel.recording().name().toLowerCase(Locale.ROOT))
            .distinct()
            .collect(Collectors.joining(" and ")));
    facts.put(
        "wavelet",
        data.estimatesWavelet() ? "estimated for each shot" : "given, and scaled to each shot");
    return facts;
  }

  private ImagingCase with(RecordedData data) {
    return new ImagingCase(
        new ImagingProblem(
            problem.domain(), problem.model(), data, problem.warnings(), problem.inputs()),
        settings);
  }

  ImagingProblem problem() {
    return problem;
  }

  ImagingSettings settings() {
    return settings;
  }
}
