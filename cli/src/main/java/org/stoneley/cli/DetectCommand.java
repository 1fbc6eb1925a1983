package org.stoneley.cli;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
      required = true,
      paramLabel = "T",
      description = "A file of one event's traces, or a folder of SAC files. May be repeated.")
  List<Path> files;

  @Option(names = "--out", required = true, paramLabel = "CSV", description = "The detections.")
  Path out;

  @Option(
      names = "--band",
      paramLabel = "LO,HI",
      split = ",",
      hideParamSyntax = true,
      description = "Filters templates and data, in Hz.")
  double @Nullable [] band;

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
      description = "The least correlation. Default: " + Detector.DEFAULT_THRESHOLD + ".")
  double threshold = Detector.DEFAULT_THRESHOLD;

  @Option(
      names = "--separation",
      paramLabel = "S",
      description = "The least time between a template's detections. Default: its length.")
  double separation = Double.NaN;

  @Mixin JobFlags job;

  @Override
  public Integer call() {
    if (band != null && band.length != 2) {
      throw new BadInputException("--band needs two frequencies, as in 0.5,2.");
    }
    Detector detector =
        withTemplates(band == null ? Detector.unfiltered() : Detector.inBand(band[0], band[1]))
            .threshold(threshold)
            .separation(separation);
    try (Tasks tasks = job.mode.open()) {
      var _ =
          detector
              .output(out)
              .force(job.force)
              .resume(job.resume)
              .listener(new ConsoleListener(spec.commandLine().getErr()))
              .run(data, tasks);
    }
    return Main.DONE;
  }

  /** A flag that is given once serves every template. */
  private Detector withTemplates(Detector bare) {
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
