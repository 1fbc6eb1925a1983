package org.stoneley.formats.internal.tracefile;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.seg2.Seg2File;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.segy.SegyTraces;
import org.stoneley.formats.internal.segy.SegyWriter;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * The kinds of trace file, and the way to read and write each. Traces in memory always have z down;
 * the formats that want Z up turn it over on the way out and back.
 */
public enum TraceFormat {
  CSV("CSV", "csv", "tsv"),
  MSEED("miniSEED", "mseed", "miniseed", "ms", "msd"),
  /** One file a trace. Several traces make a folder of such files. */
  SAC("SAC", "sac"),
  SEGY("SEG-Y", "segy", "sgy"),

  SU("Seismic Unix", "su"),
  /** It is only read. Seismographs name it {@code .dat}, so it is mostly known by its content. */
  SEG2("SEG-2", "sg2", "seg2");

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> extensions;

  TraceFormat(String title, String... extensions) {
    this.title = title;
    this.extensions = List.of(extensions);
  }

  /** The format's name in prose. */
  public String title() {
    return title;
  }

  /** The usual extension without its dot, which is also the format's name in flags and cases. */
  public String extension() {
    return extensions.getFirst();
  }

  /** Which of SEG-Y's two forms this is, if either. */
  public Optional<Dialect> dialect() {
    return switch (this) {
      case SEGY -> Optional.of(Dialect.SEGY);
      case SU -> Optional.of(Dialect.SU);
      case CSV, MSEED, SAC, SEG2 -> Optional.empty();
    };
  }

  /** Whether each trace's time 0 is its own shot, so that traces line up there and not by date. */
  public boolean countsFromShot() {
    return this == SEG2 || dialect().isPresent();
  }

  /** The format with this name or extension, in any case. */
  public static Optional<TraceFormat> named(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    return Arrays.stream(values()).filter(f -> f.extensions.contains(key)).findAny();
  }

  /** The format that a file's extension names. */
  public static Optional<TraceFormat> byExtension(Path file) {
    String name = String.valueOf(file.getFileName());
    return named(name.substring(name.lastIndexOf('.') + 1));
  }

  /** The format of an existing file: by a signature in it, by its extension, or else by trial. */
  public static TraceFormat of(Path file) {
    AtomicFile.refuseDraft(file);
    if (Files.isDirectory(file)) {
      return SAC;
    }
    Optional<TraceFormat> named = byExtension(file);
    if (named.equals(Optional.of(SU)) && KnownFormat.SEISMIC_UNIX.fits(file)) {
      return SU;
    }
    KnownFormat known = KnownFormat.of(file).orElse(null);
    return switch (known) {
      case MINISEED, MINISEED_3, SEED -> MSEED;
      case SAC, SAC_TEXT -> SAC;
      case SEGY -> SEGY;
      case SEG_2 -> SEG2;
      case SEISMIC_UNIX -> named.filter(format -> format == SEGY).orElse(SU);
      case null -> named.orElseGet(() -> byTrial(file));
      default -> {
        // A table's title, or a SEG-Y header's text, may look like something else.
        if (named.filter(format -> format.opens(file)).isEmpty()) {
          KnownFormat.refuse(file, "a file of traces");
        }
        yield named.orElseThrow();
      }
    };
  }

  /** Reads every trace of a file of any format, or of a folder of SAC files. */
  public static List<Trace> readAny(Path file) {
    return of(file).read(file);
  }

  /** Reads every trace. There is at least one. */
  public List<Trace> read(Path file) {
    return switch (this) {
      case CSV -> CsvReading.read(file);
      case MSEED -> MiniSeedReader.read(file);
      case SAC -> SacReader.read(file);
      case SEGY, SU -> {
        try (SegyFile segy = dialect().orElseThrow().open(file)) {
          yield SegyTraces.read(segy);
        }
      }
      case SEG2 -> {
        try (Seg2File seg2 = Seg2File.open(file)) {
          yield seg2.seismograms();
        }
      }
    };
  }

  /**
   * Refuses traces that this format cannot hold. It needs no samples and touches no file.
   *
   * @return the short code of each name that the format cannot keep as it is
   */
  public Map<String, String> check(Path file, List<TraceHeader> headers) {
    if (headers.isEmpty()) {
      throw new BadInputException(file + ": there are no traces to write. Add a receiver.");
    }
    Map<String, String> codes =
        new TreeMap<>(
            switch (this) {
              case CSV -> CsvWriting.check(file, headers);
              case MSEED -> MiniSeedWriter.check(file, headers);
              case SAC -> SacWriter.check(file, headers);
              case SEGY, SU -> new SegyWriter(file, dialect().orElseThrow(), headers).codes();
              case SEG2 -> throw notWritten(file);
            });
    codes.entrySet().removeIf(code -> code.getKey().equals(code.getValue()));
    return codes;
  }

  /**
   * Checks and writes traces, replacing the file. SAC writes a folder at {@code file}, unless there
   * is one trace and the name ends in {@code .sac}.
   *
   * @return the same codes as {@link #check}
   */
  public Map<String, String> write(Path file, List<Trace> traces) {
    List<TraceHeader> headers = Trace.headers(traces);
    Map<String, String> codes = check(file, headers);
    switch (this) {
      case CSV -> CsvWriting.write(file, traces);
      case MSEED -> MiniSeedWriter.write(file, traces);
      case SAC -> SacWriter.write(file, traces);
      case SEGY, SU -> new SegyWriter(file, dialect().orElseThrow(), headers).write(traces);
      case SEG2 -> throw notWritten(file);
    }
    return codes;
  }

  private static BadInputException notWritten(Path file) {
    return new BadInputException(file + ": Stoneley reads SEG-2, but does not write it. Use segy.");
  }

  private static TraceFormat byTrial(Path file) {
    Inputs.head(file); // Says why a file cannot be read at all.
    for (TraceFormat format : List.of(SEGY, SU, CSV, MSEED)) {
      if (format.opens(file)) {
        return format;
      }
    }
    if (MiniSeedReader.hasSecondRecord(file)) {
      return MSEED;
    }
    throw new BadInputException(
        file
            + ": this is not a whole CSV, miniSEED, SAC, SEG-2, SEG-Y or Seismic Unix file of traces."
            + " If it should be one, give it that format's extension to see what is wrong.");
  }

  private boolean opens(Path file) {
    try {
      switch (this) {
        case SEGY -> SegyFile.open(file).close();
        case SU -> SegyFile.openSu(file).close();
        case SEG2 -> Seg2File.open(file).close();
        case CSV -> CsvReading.open(file);
        // A noise record may come before the first data.
        case MSEED -> {
          return !MiniSeedReader.index(file, DamagedRecord::refuse).isEmpty();
        }
        case SAC -> SacReader.read(file);
      }
      return true;
    } catch (BadInputException notThisFormat) {
      return false;
    }
  }
}
