package org.stoneley.signal;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.Options;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.internal.journal.ResumableJob;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.signal.internal.detect.BandPass;
import org.stoneley.signal.internal.detect.Template;
import org.stoneley.signal.internal.detect.TemplateSearch;

/**
 * Finds repeats of recorded waveforms in continuous miniSEED or SAC, by normalised correlation. It
 * is immutable: each setter returns a new one. No file is written unless {@link #output} names it.
 *
 * <pre>{@code
 * try (Tasks tasks = Tasks.concurrent()) {
 *   List<Detector.Detection> found =
 *       Detector.inBand(1, 4)
 *           .template(Path.of("event.mseed"), Instant.parse("2013-02-12T02:58:44.95Z"), 10)
 *           .threshold(0.6)
 *           .run(List.of(Path.of("days")), tasks);
 * }
 * }</pre>
 */
public final class Detector {
  /** The least correlation, unless {@link #threshold} is set. */
  public static final double DEFAULT_THRESHOLD = 0.5;

  /** A match. */
  public static final class Detection {
    private final TemplateSearch.Hit hit;

    private Detection(TemplateSearch.Hit hit) {
      this.hit = hit;
    }

    /** When the template's first sample falls in the data. */
    public Instant time() {
      return hit.time();
    }

    /** The mean coefficient of the channels that were live. */
    public double correlation() {
      return hit.correlation();
    }

    /** The template's name. */
    public String template() {
      return hit.template();
    }

    /** How many channels were live. */
    public int channels() {
      return hit.channels();
    }
  }

  /** A template as it was asked for. A null name is taken from the file. */
  private record Window(
      @Nullable String name, Path file, @Nullable Instant start, double seconds) {}

  private static final class Chosen extends Options<Chosen> {
    @Nullable BandPass band;
    List<Window> windows = List.of();
    double threshold = DEFAULT_THRESHOLD;
    double separation = Double.NaN;
    @Nullable Path output;
    boolean force;
    boolean resume;
    Listener listener = Listener.LOG;
  }

  private final Chosen chosen;

  private Detector(Chosen chosen) {
    this.chosen = chosen;
  }

  /** A detector that filters nothing. */
  public static Detector unfiltered() {
    return new Detector(new Chosen());
  }

  /** A detector that filters templates and data alike, between two frequencies in Hz. */
  public static Detector inBand(double low, double high) {
    return unfiltered().with(copy -> copy.band = new BandPass(low, high));
  }

  /** Adds the whole of every channel in a file, or in a folder of SAC files. */
  public Detector template(Path file) {
    return template(file, null, Double.NaN);
  }

  /**
   * Adds a window of every channel. It is named after its file, with a number if others are too.
   *
   * @param templateStart where to cut, or null for each trace's own start
   * @param templateLength the seconds to keep, or NaN for all that follows
   */
  public Detector template(Path file, @Nullable Instant templateStart, double templateLength) {
    return adding(new Window(null, file, templateStart, templateLength));
  }

  /** The same, under a name of its own. */
  public Detector template(
      String name, Path file, @Nullable Instant templateStart, double templateLength) {
    return adding(new Window(name, file, templateStart, templateLength));
  }

  /** The least correlation that counts. */
  public Detector threshold(double correlation) {
    return with(copy -> copy.threshold = correlation);
  }

  /** The least time between a template's detections. The default, NaN, is its length. */
  public Detector separation(double seconds) {
    return with(copy -> copy.separation = seconds);
  }

  /** Writes the detections as CSV. */
  public Detector output(Path csv) {
    return with(copy -> copy.output = csv);
  }

  /** Whether earlier results may be replaced. They stay until all the new files are whole. */
  public Detector force(boolean force) {
    return with(copy -> copy.force = force);
  }

  /** Whether to go on from the tasks that a stopped job finished, in {@code OUTPUT.checkpoint}. */
  public Detector resume(boolean resume) {
    return with(copy -> copy.resume = resume);
  }

  /** Who hears of progress and warnings. By default warnings go to {@link Listener#LOG}. */
  public Detector listener(Listener listener) {
    return with(copy -> copy.listener = listener);
  }

  /**
   * The peaks above the threshold in some files or folders, in order of time.
   *
   * @throws BadInputException if a template or the output is refused, or no data match a template
   */
  public List<Detection> run(List<Path> data, Tasks tasks) {
    if (chosen.windows.isEmpty()) {
      throw new BadInputException("There is nothing to look for. Add a `template`.");
    }
    List<Path> inputs =
        Stream.concat(data.stream(), chosen.windows.stream().map(Window::file).distinct()).toList();
    ResumableJob job =
        new ResumableJob(
            Stream.ofNullable(chosen.output).toList(),
            inputs,
            chosen.force,
            chosen.resume,
            chosen.listener);
    TemplateSearch search =
        new TemplateSearch(templates(), chosen.band, chosen.threshold, chosen.separation);
    List<String> cuts =
        chosen.windows.stream()
            .map(window -> window.file.getFileName() + " " + window.start + " " + window.seconds)
            .toList();
    return job.run(
        () -> List.of(String.valueOf(chosen.band), cuts, chosen.threshold) + job.stamps(inputs),
        TemplateSearch.class,
        tasks,
        kept -> report(search.run(job.filesIn(data), kept, chosen.listener)));
  }

  private List<Template> templates() {
    List<Path> names = chosen.windows.stream().map(window -> window.file.getFileName()).toList();
    List<Template> templates = new ArrayList<>();
    List<Trace> traces = List.of();
    for (int i = 0; i < names.size(); i++) {
      Window window = chosen.windows.get(i);
      if (i == 0 || !window.file.equals(chosen.windows.get(i - 1).file)) {
        traces = TraceFormat.readAny(window.file);
      }
      boolean unique = Collections.frequency(names, names.get(i)) == 1;
      String name =
          Objects.requireNonNullElse(window.name, names.get(i) + (unique ? "" : "#" + (i + 1)));
      templates.add(
          Template.cut(
              name,
              window.file,
              traces,
              window.start,
              window.seconds,
              chosen.band,
              chosen.listener::warning));
    }
    return templates;
  }

  private List<Detection> report(List<TemplateSearch.Hit> hits) {
    if (chosen.output != null) {
      TableWriter.write(
          chosen.output,
          List.of("time", "correlation", "template", "channels"),
          rows ->
              hits.forEach(hit ->
                  rows.add(
                      Times.show(hit.time()),
                      TableWriter.fixed(hit.correlation(), 4),
                      hit.template(),
                      Integer.toString(hit.channels()))));
    }
    chosen.listener.notice("Detections: " + Numbers.count(hits.size()) + ".");
    return hits.stream().map(Detection::new).toList();
  }

  private Detector adding(Window window) {
    return with(
        copy -> copy.windows = Stream.concat(copy.windows.stream(), Stream.of(window)).toList());
  }

  private Detector with(Consumer<Chosen> change) {
    return new Detector(chosen.with(change));
  }
}
