package org.stoneley.cli;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.signal.internal.detect.BandPass;
import org.stoneley.signal.internal.detect.Template;
import org.stoneley.signal.internal.detect.TemplateSearch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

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
      description = "The least correlation. Default: " + TemplateSearch.DEFAULT_THRESHOLD + ".")
  double threshold = TemplateSearch.DEFAULT_THRESHOLD;

  @Option(
      names = "--separation",
      paramLabel = "S",
      description = "The least time between a template's detections. Default: its length.")
  double separation = Double.NaN;

  @Mixin ResumableJob job;

  @Override
  public Integer call() {
    if (band != null && band.length != 2) {
      throw new BadInputException("--band needs two frequencies, as in 0.5,2.");
    }
    List<Path> inputs = Stream.concat(data.stream(), files.stream()).toList();
    job.requireFree(List.of(out), inputs);
    ConsoleListener report = new ConsoleListener(spec.commandLine().getErr());
    BandPass filter = band == null ? null : new BandPass(band[0], band[1]);
    TemplateSearch search =
        new TemplateSearch(templates(filter, report), filter, threshold, separation);
    job.run(
        List.of(Arrays.toString(band), starts, lengths, threshold) + job.stamps(inputs),
        TemplateSearch.class,
        tasks ->
            write(
                search.run(
                    job.filesIn(data),
                    tasks,
                    (done, total) -> report.progress("correlating", done, total),
                    report::warning),
                report));
    return Main.DONE;
  }

  private void write(List<TemplateSearch.Hit> hits, ConsoleListener report) {
    TableWriter.write(
        out,
        List.of("time", "correlation", "template", "channels"),
        rows ->
            hits.forEach(hit ->
                rows.add(
                    Times.show(hit.time()),
                    TableWriter.fixed(hit.correlation(), 4),
                    hit.template(),
                    Integer.toString(hit.channels()))));
    report.notice("Detections: " + Show.count(hits.size()) + ".");
  }

  private List<Template> templates(@Nullable BandPass filter, ConsoleListener report) {
    int count = Math.max(files.size(), starts.size());
    if (Stream.of(files, starts, lengths)
        .anyMatch(given -> given.size() > 1 && given.size() != count)) {
      throw new BadInputException(
          "Give --template, --template-start and --template-length once each, or once for every template.");
    }
    List<Path> names =
        IntStream.range(0, count).mapToObj(i -> files.get(i % files.size()).getFileName()).toList();
    List<Template> templates = new ArrayList<>();
    List<Trace> traces = List.of();
    for (int i = 0; i < count; i++) {
      Path file = files.get(i % files.size());
      traces = i < files.size() ? TraceFormat.readAny(file) : traces;
      String text = starts.isEmpty() ? null : starts.get(i % starts.size());
      Instant start =
          text == null
              ? null
              : Times.parse(text)
                  .orElseThrow(() ->
                      new BadInputException(
                          "--template-start is '%s'. Write it as 2013-02-12T02:58:44.95."
                              .formatted(text)));
      boolean unique = Collections.frequency(names, names.get(i)) == 1;
      String name = names.get(i) + (unique ? "" : "#" + (i + 1));
      templates.add(
          Template.cut(
              name,
              file,
              traces,
              start,
              lengths.isEmpty() ? Double.NaN : lengths.get(i % lengths.size()),
              filter,
              report::warning));
    }
    return templates;
  }
}
