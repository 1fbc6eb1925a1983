package org.stoneley.signal;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.PhaseArrival;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.Options;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.internal.journal.ResumableJob;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.signal.internal.detect.Archive;
import org.stoneley.signal.internal.detect.BandPass;
import org.stoneley.signal.internal.detect.DetectedCatalogue;
import org.stoneley.signal.internal.detect.DetectionFiles;
import org.stoneley.signal.internal.detect.NetworkEvent;
import org.stoneley.signal.internal.detect.Template;
import org.stoneley.signal.internal.detect.TemplateSearch;
import org.stoneley.signal.internal.detect.Windowing;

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
  /** The least correlation, unless {@link #threshold}, {@link #mad} or {@link #picks} is set. */
  public static final double DEFAULT_THRESHOLD = 0.5;

  /**
   * The multiple of the MAD for templates from picks, unless {@link #mad} or {@link #threshold} is
   * set.
   */
  public static final double DEFAULT_MAD = 9;

  /** The least correlation beside a multiple of the MAD. */
  private static final double ANY_CORRELATION = 1e-3;

  /**
   * How one channel of a template matches an event by itself.
   *
   * @param phase that of the pick at which the channel was cut, or nothing
   * @param seconds by which it is later than the detection and the template's moveout put it
   * @param amplitudeRatio the event's amplitude over the template's
   */
  public record ChannelLag(
      String channel, String phase, double seconds, double correlation, double amplitudeRatio) {}

  /** An event, by the template that matches it best. */
  public static final class Detection {
    private final NetworkEvent event;
    private final TemplateSearch.Hit hit;
    private final double least;

    private Detection(NetworkEvent event, double least) {
      this.event = event;
      this.least = least;
      hit = event.hit();
    }

    /**
     * The name of the template's own event, if it is that one, and otherwise a name from its time.
     */
    public String event() {
      return event.name();
    }

    /** All the templates that found it, the best first. */
    public List<String> templates() {
      return event.templates();
    }

    /** Its stack over that stack's median absolute deviation, or NaN if no {@code mad} applies. */
    public double mad() {
      return hit.mads();
    }

    /**
     * The base-10 logarithm of its amplitude over its template's, or NaN if no channel has a match.
     */
    public double relativeMagnitude() {
      return event.relativeMagnitude(least);
    }

    /** One for each channel whose correlation has a peak within the greatest lag. */
    public List<ChannelLag> lags() {
      return event.lags().stream()
          .map(lag ->
              new ChannelLag(
                  lag.channel(),
                  Optional.ofNullable(lag.pick()).map(PhaseArrival::phase).orElse(""),
                  lag.seconds(),
                  lag.correlation(),
                  lag.ratio()))
          .toList();
    }

    /** The template's picks, moved by the lags. There are none unless it was cut from picks. */
    public List<PhaseArrival> picks() {
      return event.picks(least);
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
    List<PhaseArrival> picks = List.of();
    List<Path> waveforms = List.of();
    double templateLength = Double.NaN;
    @Nullable Double threshold;
    @Nullable Double mad;
    boolean eachTemplate;
    double maxLag = Windowing.DEFAULT_MAX_LAG;
    double minCorrelation = Windowing.DEFAULT_LEAST;
    @Nullable Path lags;
    @Nullable Path picksOutput;
    @Nullable Path delaysOutput;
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

  /** Adds a template for each event of some picks, with a window at each pick of P or S. */
  public Detector picks(List<PhaseArrival> arrivals) {
    return with(copy -> copy.picks = List.copyOf(arrivals));
  }

  /** The files or folders from which those are cut. By default they are cut from the data. */
  public Detector waveforms(List<Path> paths) {
    return with(copy -> copy.waveforms = List.copyOf(paths));
  }

  /**
   * The seconds of a window at a pick. By default it is three of the band's longest periods, and at
   * least 1.
   */
  public Detector templateLength(double seconds) {
    return with(copy -> copy.templateLength = seconds);
  }

  /** How many times its median absolute deviation the stack must reach. */
  public Detector mad(double multiple) {
    return with(copy -> copy.mad = multiple);
  }

  /**
   * Whether an event that several templates find is given for each of them. By default it is given
   * once.
   */
  public Detector eachTemplate(boolean each) {
    return with(copy -> copy.eachTemplate = each);
  }

  /**
   * The most seconds by which one channel may match sooner or later than the others. The default is
   * 0.2.
   */
  public Detector maxLag(double seconds) {
    return with(copy -> copy.maxLag = seconds);
  }

  /** The correlation that one channel needs, to give a pick or a delay. The default is 0.6. */
  public Detector minCorrelation(double correlation) {
    return with(copy -> copy.minCorrelation = correlation);
  }

  /** Writes each event's lag, correlation and amplitude on each channel, as CSV. */
  public Detector lags(Path csv) {
    return with(copy -> copy.lags = csv);
  }

  /** Writes the picks of the events and of the templates, as a table that relocation reads. */
  public Detector picksOutput(Path csv) {
    return with(copy -> copy.picksOutput = csv);
  }

  /** Measures delays between those events, and writes them as a table that relocation reads. */
  public Detector delaysOutput(Path csv) {
    return with(copy -> copy.delaysOutput = csv);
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
   * The events above the threshold in some files or folders, in order of time.
   *
   * @throws BadInputException if a template or the output is refused, or no data match a template
   */
  public List<Detection> run(List<Path> data, Tasks tasks) {
    if (chosen.windows.isEmpty() && chosen.picks.isEmpty()) {
      throw new BadInputException("There is nothing to look for. Add a `template`, or `picks`.");
    }
    boolean catalogued = chosen.picksOutput != null || chosen.delaysOutput != null;
    if (catalogued && (chosen.picks.isEmpty() || chosen.eachTemplate)) {
      throw new BadInputException(
          "To write picks or delays, cut the templates from `picks`, and leave `each_template` out.");
    }
    List<Path> inputs =
        Stream.of(
                data,
                chosen.waveforms,
                chosen.windows.stream().map(Window::file).distinct().toList())
            .flatMap(List::stream)
            .toList();
    ResumableJob job =
        new ResumableJob(
            Stream.of(chosen.output, chosen.lags, chosen.picksOutput, chosen.delaysOutput)
                .filter(Objects::nonNull)
                .toList(),
            inputs,
            chosen.force,
            chosen.resume,
            chosen.listener);
    Windowing how =
        new Windowing(chosen.band, chosen.templateLength, chosen.maxLag, chosen.minCorrelation);
    TemplateSearch ofFiles = search(templates());
    List<String> cuts =
        chosen.windows.stream()
            .map(window -> window.file.getFileName() + " " + window.start + " " + window.seconds)
            .toList();
    return job.run(
        () ->
            List.of(how, cuts, chosen.picks, ofFiles.threshold(), ofFiles.mads(), chosen.separation)
                + job.stamps(inputs),
        TemplateSearch.class,
        tasks,
        kept -> {
          List<Archive> archives =
              Stream.of(data, chosen.waveforms)
                  .map(paths -> new Archive(job.filesIn(paths), chosen.listener::warning))
                  .limit(chosen.waveforms.isEmpty() ? 1 : 2)
                  .toList();
          List<Detection> found = find(ofFiles.templates(), archives, how, kept);
          archives.forEach(Archive::finish);
          return found;
        });
  }

  private TemplateSearch search(List<Template> templates) {
    boolean byMad = chosen.mad != null || (chosen.threshold == null && !chosen.picks.isEmpty());
    return new TemplateSearch(
        templates,
        chosen.band,
        Objects.requireNonNullElse(chosen.threshold, byMad ? ANY_CORRELATION : DEFAULT_THRESHOLD),
        byMad ? Objects.requireNonNullElse(chosen.mad, DEFAULT_MAD) : Double.NaN,
        chosen.separation);
  }

  /** Takes the data's archive, and then that of the templates' waveforms if it is another. */
  private List<Detection> find(
      List<Template> ofFiles, List<Archive> archives, Windowing how, Tasks tasks) {
    Listener listener = chosen.listener;
    List<Template> templates = new ArrayList<>(ofFiles);
    if (!chosen.picks.isEmpty()) {
      templates.addAll(Template.atPicks(chosen.picks, archives.getLast(), how, listener::warning));
    }
    List<TemplateSearch.Hit> hits = search(templates).run(archives.getFirst(), tasks, listener);
    List<NetworkEvent> events =
        NetworkEvent.of(hits, templates, !chosen.eachTemplate, archives.getFirst(), how, listener);
    if (chosen.output != null) {
      DetectionFiles.writeEvents(chosen.output, events, how.least());
    }
    if (chosen.lags != null) {
      DetectionFiles.writeLags(chosen.lags, events);
    }
    listener.notice("Detections: " + Numbers.count(events.size()) + ".");
    if (chosen.picksOutput != null || chosen.delaysOutput != null) {
      new DetectedCatalogue(chosen.picks, events, how, listener)
          .write(chosen.picksOutput, chosen.delaysOutput, archives, tasks);
    }
    return events.stream().map(event -> new Detection(event, how.least())).toList();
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

  private Detector adding(Window window) {
    return with(
        copy -> copy.windows = Stream.concat(copy.windows.stream(), Stream.of(window)).toList());
  }

  private Detector with(Consumer<Chosen> change) {
    return new Detector(chosen.with(change));
  }
}
