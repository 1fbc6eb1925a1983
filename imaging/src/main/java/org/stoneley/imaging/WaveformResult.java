package org.stoneley.imaging;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.imaging.internal.run.FwiRecord;
import org.stoneley.imaging.internal.run.ImagingState;
import org.stoneley.propagation.internal.signal.Series;
import org.stoneley.waves.Seismograms;

/**
 * The model that a {@link WaveformInversion} found, and the figures that tell whether to believe
 * it. A misfit by least squares is the residual's share of the weighted data's energy, as a mean
 * over shots.
 *
 * {@snippet :
 * VelocityModel found = result.model();
 * result.heldBackMisfit().ifPresent(fall -> System.out.println(fall.start() + " to " + fall.end()));
 * }
 */
public final class WaveformResult {
  /**
   * The course of one band.
   *
   * @param frequency its upper edge, in Hz
   * @param spacing that of the solver's grid, in metres
   * @param used the misfit of the shots that were used: at the band's start, and after each
   *     iteration
   * @param heldBack that of the others. It is empty if there are none
   * @param kept the iteration whose model was kept
   * @param ending why it ended, in words
   */
  public record Stage(
      double frequency,
      WaveformMisfit misfit,
      double spacing,
      List<Double> used,
      List<Double> heldBack,
      int kept,
      String ending) {}

  /** The misfit by least squares in the last band: of the starting model, and of the result. */
  public record Fall(double start, double end) {}

  /**
   * One shot's traces in the last band, with the weights that the misfit gives them.
   *
   * @param shot its field record. It is a held-back one, if there are any
   * @param offsets of each trace, in metres
   */
  public record Gathers(
      int shot, List<Double> offsets, Seismograms recorded, Seismograms predicted) {}

  private final VelocityModel start;
  private final ImagingState state;
  private final FwiRecord record;
  private final FwiRecord.Summary summary;

  WaveformResult(VelocityModel start, ImagingState state) {
    this.start = start;
    this.state = state;
    record = state.values(FwiRecord.class);
    summary = Objects.requireNonNull(record.summary());
  }

  public VelocityModel start() {
    return start;
  }

  /** On the starting model's grid. */
  public VelocityModel model() {
    return modelAfter(record.bands().size() - 1);
  }

  /** The model that was kept from one of the {@link #bands}, counted from 0. */
  public VelocityModel modelAfter(int band) {
    return FwiRecord.modelAfter(
        Objects.checkIndex(band, record.bands().size()), start, state.arrays());
  }

  /** Those that were inverted for. */
  public List<Property> parameters() {
    return Stream.of(Property.values())
        .filter(p -> state.arrays().containsKey(FwiRecord.arrayOf(0, p)))
        .toList();
  }

  public List<Stage> bands() {
    return record.bands().stream()
        .map(b ->
            new Stage(
                b.frequency(),
                WaveformMisfit.valueOf(b.misfit().name()),
                b.spacing(),
                List.copyOf(b.used()),
                List.copyOf(b.heldBack()),
                b.best(),
                b.ending()))
        .toList();
  }

  public Fall usedMisfit() {
    return new Fall(summary.used().getFirst(), summary.used().getLast());
  }

  /** Empty if no shot was held back. */
  public Optional<Fall> heldBackMisfit() {
    List<Double> misfits = summary.heldBack();
    return misfits.isEmpty()
        ? Optional.empty()
        : Optional.of(new Fall(misfits.getFirst(), misfits.getLast()));
  }

  /** The field records of those shots. */
  public List<Integer> heldBackShots() {
    return List.copyOf(summary.heldBackShots());
  }

  /**
   * The share of the traces that the starting model put over half a cycle off, in the lowest band.
   */
  public double skippedAtStart() {
    return record.skipped();
  }

  /**
   * How strongly the sources light each sample in the last band, for the first parameter, over the
   * median.
   */
  public float[] illumination() {
    return MigrationResult.overMedian(state.array("illumination"));
  }

  public Gathers gathers() {
    List<String> names =
        IntStream.rangeClosed(1, summary.offsets().size()).mapToObj(n -> "trace" + n).toList();
    return new Gathers(
        summary.shown(),
        List.copyOf(summary.offsets()),
        traces("recorded", names, 0),
        traces("predicted", names, 0));
  }

  /** Each shot's wavelet in the last band, for a source of strength 1, if they were estimated. */
  public Optional<Seismograms> wavelets() {
    List<Integer> records = summary.waveletShots();
    List<String> names =
        IntStream.range(0, records.size())
            .mapToObj(n -> "shot" + (n + 1) + "-record" + records.get(n))
            .toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(traces("wavelets", names, summary.waveletStart()));
  }

  private Seismograms traces(String array, List<String> names, double first) {
    float[] all = state.array(array);
    int samples = all.length / names.size();
    float[][] rows = new float[names.size()][];
    Arrays.setAll(rows, row -> Arrays.copyOfRange(all, row * samples, (row + 1) * samples));
    return Seismograms.of(names, rows, first, summary.interval());
  }

  /** Facts for people to read, by label. Their wording may change. */
  public SequencedMap<String, String> describe() {
    Function<Fall, String> words = fall -> show(fall.start, 3) + " to " + show(fall.end, 3);
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "bands",
        "up to "
            + bands().stream().map(band -> show(band.frequency)).collect(Collectors.joining(", "))
            + " Hz");
    facts.put(
        "iterations",
        Integer.toString(bands().stream().mapToInt(band -> band.used.size() - 1).sum()));
    facts.put("misfit", words.apply(usedMisfit()));
    heldBackMisfit().ifPresent(fall -> facts.put("held-back misfit", words.apply(fall)));
    return facts;
  }

  /** For the report. */
  Map<String, Object> figures() {
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("parameters", parameters().stream().map(Property::toString).toList());
    figures.put("polarity", record.polarity());
    figures.put("skipped_at_start", skippedAtStart());
    figures.put("held_back_shots", heldBackShots());
    figures.put("misfit_used", usedMisfit());
    heldBackMisfit().ifPresent(fall -> figures.put("misfit_held_back", fall));
    figures.put("illumination", MigrationResult.spread(illumination()));
    figures.put("bands", IntStream.range(0, bands().size()).mapToObj(this::figures).toList());
    return figures;
  }

  private Map<String, Object> figures(int index) {
    Stage band = bands().get(index);
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("frequency_hz", band.frequency);
    figures.put("misfit", band.misfit.toString());
    figures.put("spacing_m", band.spacing);
    figures.put("used", band.used);
    figures.put("held_back", band.heldBack);
    figures.put("kept_iteration", band.kept);
    figures.put("ending", band.ending);
    for (Property property : parameters()) {
      DoubleSummaryStatistics range =
          Arrays.stream(Series.doubles(state.array(FwiRecord.arrayOf(index, property)), 1))
              .summaryStatistics();
      figures.put(property + "_range", List.of((float) range.getMin(), (float) range.getMax()));
    }
    return figures;
  }
}
