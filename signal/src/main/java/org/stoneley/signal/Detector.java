package org.stoneley.signal;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.signal.internal.detect.BandPass;
import org.stoneley.signal.internal.detect.Template;
import org.stoneley.signal.internal.detect.TemplateSearch;

/**
 * Finds repeats of a recorded waveform in continuous miniSEED or SAC, by normalised correlation.
 */
public final class Detector {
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

    public String template() {
      return hit.template();
    }
  }

  private final BandPass band;
  private final List<Template> templates = new ArrayList<>();

  private Detector(BandPass band) {
    this.band = band;
  }

  /** A detector that filters templates and data alike, between two frequencies in Hz. */
  public static Detector inBand(double low, double high) {
    return new Detector(new BandPass(low, high));
  }

  /**
   * Adds a window of every channel in a file.
   *
   * @throws BadInputException if no live channel covers it
   */
  public Detector template(String name, Path file, Instant start, double seconds) {
    templates.add(
        Template.cut(name, file, TraceFormat.readAny(file), start, seconds, band, Detector::warn));
    return this;
  }

  /** The peaks above a threshold in some files or folders, in order of time. */
  public List<Detection> detect(List<Path> data, double threshold, Tasks tasks) {
    return new TemplateSearch(templates, band, threshold, Double.NaN)
        .run(data, tasks, (_, _) -> {}, Detector::warn).stream().map(Detection::new).toList();
  }

  private static void warn(String message) {
    System.getLogger(Detector.class.getName()).log(System.Logger.Level.WARNING, message);
  }
}
