package org.stoneley.cli;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.signal.Detector;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command {@code stoneley detect}: template matching in continuous data. */
@Command(
    name = "detect",
    description = "Finds repeats of templates in continuous data, by normalised correlation.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class DetectCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "DATA",
      description = "miniSEED or SAC files, or folders of them.")
  List<Path> data;

  @Option(
      names = "--template",
      paramLabel = "T",
      description = "A file of one event's traces, or a folder of SAC files. May be repeated.")
  List<Path> files = new ArrayList<>();

  @Option(names = "--out", required = true, paramLabel = "CSV", description = "One row an event.")
  Path out;

  @Option(
      names = "--picks",
      paramLabel = "PICKS",
      description = "Cuts a template for each event of these picks, with a window at each P and S.")
  @Nullable Path picks;

  @Option(
      names = "--waveforms",
      paramLabel = "PATH",
      description = "Where those are cut from. May be repeated. Default: the data.")
  List<Path> waveforms = new ArrayList<>();

  @Mixin WaveformFlags matching;

  @Option(
      names = "--template-start",
      paramLabel = "TIME",
      description = "Where to cut: one for all templates, or one each.")
  List<String> starts = new ArrayList<>();

  @Option(
      names = "--template-length",
      paramLabel = "S",
      description = "How much to cut: one for all templates, or one each.")
  List<Double> lengths = new ArrayList<>();

  @Option(
      names = "--threshold",
      paramLabel = "C",
      description =
          "The least correlation. Default: "
              + Detector.DEFAULT_THRESHOLD
              + ", unless --mad applies.")
  @Nullable Double threshold;

  @Option(
      names = "--mad",
      paramLabel = "K",
      description =
          "The least multiple of the stack's median absolute deviation. Default with --picks: 9.")
  @Nullable Double mad;

  @Option(
      names = "--each-template",
      description = "Gives an event a row for each template that finds it.")
  boolean eachTemplate;

  @Option(
      names = "--lags",
      paramLabel = "CSV",
      description = "Also writes each event's lag on each channel.")
  @Nullable Path lags;

  @Option(
      names = "--picks-out",
      paramLabel = "CSV",
      description = "Also writes picks, for relocate.")
  @Nullable Path picksOut;

  @Option(
      names = "--delays-out",
      paramLabel = "CSV",
      description = "Also writes delays between the events, for relocate.")
  @Nullable Path delaysOut;

  @Option(
      names = "--separation",
      paramLabel = "S",
      description = "The least time between a template's detections. Default: its length.")
  double separation = Double.NaN;

  @Mixin JobFlags job;

  @Override
  public Integer call() {
    Listener listener = new ConsoleListener(spec.commandLine().getErr());
    double[] band = matching.corners();
    Detector detector =
        withTemplates(band.length == 0 ? Detector.unfiltered() : Detector.inBand(band[0], band[1]))
            .separation(separation)
            .eachTemplate(eachTemplate)
            .waveforms(waveforms);
    if (picks != null) {
      detector =
          detector.picks(matching.read(picks, Stream.of(out, lags, picksOut, delaysOut), listener));
      detector = lengths.size() == 1 ? detector.templateLength(lengths.getFirst()) : detector;
    }
    detector = threshold == null ? detector : detector.threshold(threshold);
    detector = mad == null ? detector : detector.mad(mad);
    detector = matching.maxLag == null ? detector : detector.maxLag(matching.maxLag);
    detector =
        matching.minCorrelation == null
            ? detector
            : detector.minCorrelation(matching.minCorrelation);
    detector = lags == null ? detector : detector.lags(lags);
    detector = picksOut == null ? detector : detector.picksOutput(picksOut);
    detector = delaysOut == null ? detector : detector.delaysOutput(delaysOut);
    try (Tasks tasks = job.mode.open()) {
      var _ =
          detector
              .output(out)
              .force(job.force)
              .resume(job.resume)
              .listener(listener)
              .run(data, tasks);
    }
    return Main.DONE;
  }

  /** A flag that is given once serves every template. */
  private Detector withTemplates(Detector bare) {
    if (files.isEmpty() && (!starts.isEmpty() || lengths.size() > 1)) {
      throw new BadInputException(
          "Without --template, give no --template-start, and --template-length once at most.");
    }
    int count = Math.max(files.size(), starts.size());
    if (Stream.of(files, starts, lengths)
        .anyMatch(given -> given.size() > 1 && given.size() != count)) {
      throw new BadInputException(
          "Give --template, --template-start and --template-length once each, or once for every template.");
    }
    Detector detector = bare;
    for (int i = 0; i < count; i++) {
      detector =
          detector.template(
              files.get(i % files.size()),
              starts.isEmpty() ? null : instant(starts.get(i % starts.size())),
              lengths.isEmpty() ? Double.NaN : lengths.get(i % lengths.size()));
    }
    return detector;
  }

  private static Instant instant(String text) {
    return Times.parse(text)
        .orElseThrow(() ->
            new BadInputException(
                "--template-start is '%s'. Write it as 2013-02-12T02:58:44.95.".formatted(text)));
  }
}
