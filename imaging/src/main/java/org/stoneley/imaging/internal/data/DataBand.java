package org.stoneley.imaging.internal.data;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;

/** Filters the data and their wavelets to one band, resamples the traces, and weighs them. */
public final class DataBand {
  /** No trace is weighed as if it were weaker than this share of its shot's median trace. */
  private static final double WEAKEST = 0.2;

  /**
   * In periods of the band's edge: the end of a record that the filter spoils, and a window's
   * taper.
   */
  private static final double SPOILT = 0.6;

  private static final double SPOILT_IF_LIFTED = 1.5;
  private static final double TAPER = 1;

  /**
   * The peak frequency of the Ricker wavelet that an estimate starts from, over the edge of a band
   * with no lift.
   */
  private static final double TRIAL_WAVELET = 0.6;

  /** The periods that an estimate may reach before the shot: of the band's edge. */
  private static final double EARLIEST = 1.5;

  /** And after it, beyond as many again: of the middle of the data's whole band. */
  private static final double LATEST = 2.5;

  /**
   * The low cut lies by this factor under the frequency that has this share of the signal below it.
   */
  private static final double LOW_CUT = 0.7;

  private static final double UNDER_SIGNAL = 0.005;

  private record Sampling(double start, int count) {}

  private final RecordedData data;
  private final LowPass filter;

  /** Where the wavelet is estimated, what lies under the signal's band is taken off the data. */
  private final @Nullable LowPass lowCut;

  private final Wavelet trial;
  private final TimeAxis time;
  private final double period;
  private final BandShot.Lags lags;
  private final Map<Sampling, LowPass.Row[]> resamplers = new HashMap<>();
  private final Map<Wavelet, Wavelet> wavelets = new HashMap<>();

  public DataBand(RecordedData data, DataSpectrum spectrum, LowPass filter) {
    this.data = data;
    this.filter = filter;
    time = new TimeAxis(filter.interval(), Math.max(2, (int) (data.to() / filter.interval()) + 1));
    period = 1 / (spectrum.through(filter).median() * time.interval());
    lowCut =
        data.estimatesWavelet()
            ? new LowPass(
                LOW_CUT * Math.min(spectrum.quantile(UNDER_SIGNAL), filter.edge() * LOW_CUT))
            : null;
    trial =
        new Wavelet.Ricker(
            filter.lift() > 0 ? spectrum.median() : TRIAL_WAVELET * filter.edge(), 0);
    int before = (int) Math.ceil(EARLIEST / filter.edge() / time.interval());
    int after = before + (int) Math.ceil(LATEST / spectrum.median() / time.interval());
    lags =
        data.estimatesWavelet()
            ? new BandShot.Lags(-before, before + after + 1)
            : BandShot.Lags.NONE;
  }

  public TimeAxis time() {
    return time;
  }

  /**
   * The wavelet that estimates start from, in this band but with no lift. It is centred on time 0.
   */
  public Wavelet trialWavelet() {
    return new LowPass(filter.edge()).of(trial, data.to());
  }

  /**
   * A shot in this band, unless no trace of it is left.
   *
   * @param nearest traces that are nearer to a source are left out
   */
  public Optional<BandShot> of(ShotRecord record, double nearest) {
    List<ShotRecord.Channel> channels =
        record.channels().stream().filter(channel -> channel.distance() >= nearest).toList();
    if (channels.isEmpty()) {
      return Optional.empty();
    }
    float[][] traces = channels.stream().map(this::resampled).toArray(float[][]::new);
    double[] timeWeights = timeWeights(channels);
    double[] sizes = new double[traces.length];
    Arrays.setAll(
        sizes,
        t ->
            Math.sqrt(
                IntStream.range(0, time.count())
                    .mapToDouble(n -> Math.pow(timeWeights[n] * traces[t][n], 2))
                    .sum()));
    double[] weights = balanced(channels, sizes);
    double total =
        Math.sqrt(
            IntStream.range(0, sizes.length)
                .mapToDouble(t -> Math.pow(weights[t] * sizes[t], 2))
                .sum());
    if (total == 0) {
      return Optional.empty();
    }
    Arrays.setAll(weights, t -> weights[t] / total);
    return Optional.of(
        new BandShot(
            record.number(),
            new Shot(
                record.shot().sources().stream().map(this::filtered).toList(),
                record.shot().receivers()),
            channels.stream().mapToInt(ShotRecord.Channel::row).toArray(),
            channels.stream().mapToDouble(ShotRecord.Channel::offset).toArray(),
            traces,
            weights,
            timeWeights,
            period,
            lags));
  }

  /**
   * Evens out the traces' sizes, among those of each kind, so that far offsets count as near ones
   * do.
   */
  private static double[] balanced(List<ShotRecord.Channel> channels, double[] sizes) {
    double[] weights = new double[sizes.length];
    IntStream.range(0, sizes.length)
        .boxed()
        .collect(Collectors.groupingBy(t -> channels.get(t).recording()))
        .values()
        .forEach(kind -> {
          double median =
              kind.stream()
                  .mapToDouble(t -> sizes[t])
                  .sorted()
                  .skip(kind.size() / 2)
                  .findFirst()
                  .orElseThrow();
          kind.forEach(
              t -> weights[t] = sizes[t] == 0 ? 0 : 1 / Math.max(sizes[t], WEAKEST * median));
        });
    return weights;
  }

  private float[] resampled(ShotRecord.Channel channel) {
    float[] samples = channel.samples();
    LowPass.Row[] rows =
        resamplers.computeIfAbsent(
            new Sampling(channel.start(), samples.length),
            _ ->
                IntStream.range(0, time.count())
                    .mapToObj(n -> row(n * time.interval(), channel.start(), samples.length))
                    .toArray(LowPass.Row[]::new));
    float[] trace = new float[rows.length];
    for (int n = 0; n < rows.length; n++) {
      trace[n] = (float) rows[n].of(samples);
    }
    return trace;
  }

  private LowPass.Row row(double at, double start, int count) {
    LowPass.Row passed = filter.at(at, start, data.interval(), count);
    return lowCut == null ? passed : passed.minus(lowCut.at(at, start, data.interval(), count));
  }

  /** Covers the times that are wanted and that all of a shot's traces have. */
  private double[] timeWeights(List<ShotRecord.Channel> channels) {
    double from =
        Math.max(
            data.from(),
            channels.stream().mapToDouble(ShotRecord.Channel::start).max().orElseThrow());
    double to =
        channels.stream()
                .mapToDouble(c -> c.start() + (c.samples().length - 1) * data.interval())
                .reduce(data.to(), Math::min)
            - (filter.lift() > 0 ? SPOILT_IF_LIFTED : SPOILT) / filter.edge();
    double perSecond = filter.edge() / TAPER;
    double[] weights = new double[time.count()];
    Arrays.setAll(
        weights,
        n -> {
          double t = n * time.interval();
          return (from > 0 ? LowPass.ramp((t - from) * perSecond) : 1)
              * LowPass.ramp((to - t) * perSecond);
        });
    return weights;
  }

  private Source filtered(Source source) {
    return withWavelet(source, filtered(data.estimatesWavelet() ? trial : source.wavelet()));
  }

  public static Source withWavelet(Source source, Wavelet wavelet) {
    return switch (source) {
      case Source.Pressure p -> new Source.Pressure(p.position(), wavelet, p.amplitude());
      case Source.Force f -> new Source.Force(f.position(), wavelet, f.force());
      case Source.Moment m ->
          new Source.Moment(m.position(), wavelet, m.xx(), m.yy(), m.zz(), m.xy(), m.xz(), m.yz());
    };
  }

  private Wavelet filtered(Wavelet wavelet) {
    return wavelets.computeIfAbsent(wavelet, _ -> filter.of(wavelet, data.to()));
  }
}
