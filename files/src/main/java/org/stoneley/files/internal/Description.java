package org.stoneley.files.internal;

import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.stoneley.base.internal.Inputs;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Centroid;
import org.stoneley.formats.internal.elevation.Heights;
import org.stoneley.formats.internal.geometry.SpsGeometry;
import org.stoneley.formats.internal.gmsh.Gmsh;
import org.stoneley.formats.internal.hdf5.Hdf5Input;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.javaseis.JavaSeisReader;
import org.stoneley.formats.internal.kwave.KwaveFile;
import org.stoneley.formats.internal.netcdf.NetCdf;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.formats.internal.tracefile.MiniSeedReader;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.imaging.ImagingCase;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.waves.Case;
import org.stoneley.waves.Checkpoint;
import org.stoneley.waves.internal.input.TextInputs;
import org.stoneley.waves.internal.output.RunDirectory;
import org.stoneley.waves.internal.output.RunFolder;
import org.stoneley.waves.internal.survey.SurveyFile;

/**
 * Finds a path's format for {@code stoneley info}, by its name and first bytes, and has it read as
 * a job would.
 *
 * @param listed the most traces to list
 */
public record Description(Path file, int listed, Page out, Consumer<String> warnings) {
  private static final long LARGEST_TEXT = 100_000_000;
  private static final Pattern PART_OF_SET =
      Pattern.compile(
          "(FileProperties|VirtualFolders|Trace(File|Headers))\\.xml|Trace(Map|(File|Headers)\\d+)|(Name|Status)\\.properties");

  private static final Set<KnownFormat> TRACES =
      EnumSet.of(
          KnownFormat.SEED,
          KnownFormat.MINISEED,
          KnownFormat.MINISEED_3,
          KnownFormat.SAC,
          KnownFormat.SAC_TEXT,
          KnownFormat.SEGY,
          KnownFormat.SEG_2,
          KnownFormat.SEISMIC_UNIX);

  public void print() {
    try {
      describe();
    } catch (BadInputException e) {
      if (KnownFormat.of(file).filter(format -> !format.isRead()).isPresent()) {
        KnownFormat.refuse(file, "a file that Stoneley reads");
      }
      throw e;
    }
  }

  private void describe() {
    Path whole = whole();
    if (!whole.equals(file)) {
      out.facts(Map.of("part of", whole.toString()));
      new Description(whole, listed, out, warnings).print();
    } else if (JavaSeisReader.isNamed(file)) {
      DataSetFacts.print(out, file);
    } else {
      (Files.isRegularFile(file) ? ofFile() : ofOther())
          .ifPresentOrElse(facts -> out.facts(facts), this::tracesOrText);
    }
  }

  /** The folder that a file means nothing without, or else the file. */
  private Path whole() {
    String name = String.valueOf(file.getFileName());
    Path folder = Objects.requireNonNullElse(file.getParent(), Path.of("."));
    Folder inversion = new Folder(folder);
    boolean part =
        (PART_OF_SET.matcher(name).matches() && JavaSeisReader.isAt(folder))
            || ((inversion.isFinished() || inversion.isInterrupted())
                && name.matches("(report|grid|checkpoint)\\.json|covariance\\.bin"))
            || (List.of(SurveyFile.PARTIAL, SurveyFile.JOURNAL).contains(name)
                && Files.exists(folder.resolve(RunDirectory.SURVEY_PROGRESS)));
    return part && Files.isRegularFile(file) ? folder : file;
  }

  /** A folder, or the name of a standard model. */
  private Optional<Map<String, String>> ofOther() {
    if (RunFolder.isRun(file)) {
      return Optional.of(new RunFolder(file.resolve(RunFolder.RECORD)).describe());
    }
    if (Files.isRegularFile(file.resolve(RunDirectory.SURVEY_PROGRESS))) {
      return Optional.of(new RunFolder(file.resolve(RunDirectory.SURVEY_PROGRESS)).describe());
    }
    if (Files.isRegularFile(file.resolve("checkpoint.bin"))) {
      return Optional.of(Checkpoint.describe(file.resolve("checkpoint.bin")));
    }
    return EarthFacts.of(file, warnings);
  }

  private Optional<Map<String, String>> ofFile() {
    String extension = Targets.extension(file);
    if (Inputs.size(file) == 0) {
      throw new BadInputException(file + " is empty. Copy or export it again.");
    }
    KnownFormat known = KnownFormat.of(file).orElse(null);
    if (known != null && TRACES.contains(known)) {
      return Optional.empty();
    }
    if (extension.equals("toml") && ImagingCase.isAt(file)) {
      ImagingCase read = ImagingCase.read(file);
      read.warnings().forEach(warnings);
      return Optional.of(read.describe());
    }
    if (extension.equals("toml")) {
      Case read = Case.read(file);
      read.warnings().forEach(warnings);
      return Optional.of(read.describe());
    }
    if (extension.equals("json")) {
      return Optional.of(new RunFolder(file).describe());
    }
    if (Checkpoint.isCheckpoint(file)) {
      return Optional.of(Checkpoint.describe(file));
    }
    if (Hdf5Input.isHdf5(file) || NetCdf.isClassic(file) || extension.matches("h(df)?5")) {
      return Optional.of(ofArrays(extension));
    }
    if (extension.matches("[srx]ps") || SpsGeometry.isSps(file)) {
      return Optional.of(SpsGeometry.describe(file));
    }
    if (Gmsh.isMesh(file)) {
      return Optional.of(Gmsh.read(file).describe());
    }
    if (Centroid.isCatalogue(file)) {
      return Optional.of(FileFacts.ofEvents(Centroid.readAny(file)));
    }
    return EarthFacts.of(file, warnings)
        .or(() ->
            RawFloats.hasExtension(file)
                ? Optional.of(FileFacts.ofRaw(file, Inputs.size(file)))
                : Optional.empty());
  }

  private Map<String, String> ofArrays(String extension) {
    boolean netCdf = NetCdf.isClassic(file) || extension.matches("nc4?");
    if (!netCdf && (extension.matches("h(df)?5") || KwaveFile.isKwave(file))) {
      return KwaveFacts.of(file);
    }
    return NetCdf.read(file).isFlat()
        ? FileFacts.ofHeights(Heights.read(file))
        : EarthFacts.ofModel(file, warnings);
  }

  private void tracesOrText() {
    if (!Files.exists(file)) {
      throw Inputs.unreadable(file, new NoSuchFileException(file.toString()));
    }
    try {
      traces(TraceFormat.of(file));
    } catch (BadInputException notTraces) {
      out.facts(text().orElseThrow(() -> unknown().orElse(notTraces)));
    }
  }

  /** Why a file that shows no sign of holding traces is refused. */
  private Optional<BadInputException> unknown() {
    if (tried(() -> TraceFormat.of(file)).isEmpty()) {
      return Optional.of(
          new BadInputException(
              file
                  + " is not a whole file of any kind that Stoneley reads. If it should be one,"
                  + " give it that format's extension to see what is wrong."));
    }
    return TraceFormat.of(file) == TraceFormat.CSV
            && tried(() -> Table.open(file, "time")).isEmpty()
        ? Optional.of(
            new BadInputException(
                file
                    + " has no header that Stoneley knows. Traces need the column time, receivers"
                    + " x,y,z, picks phase and a station, and stations station,station_lat,station_lon."))
        : Optional.empty();
  }

  private void traces(TraceFormat format) {
    Optional<Dialect> dialect = format.dialect();
    if (format == TraceFormat.MSEED) {
      FileFacts.printMiniSeed(out, MiniSeedReader.contents(file), listed);
      return;
    }
    if (format == TraceFormat.SEG2) {
      Seg2Facts.print(out, file);
      return;
    }
    if (dialect.isEmpty()) {
      FileFacts.printTraces(out, format, format.read(file), listed);
      return;
    }
    try (SegyFile segy = dialect.get().open(file)) {
      FileFacts.printSegy(out, format, segy);
    }
  }

  private Optional<Map<String, String>> text() {
    Optional<TraceFormat> named = TraceFormat.byExtension(file);
    if (Files.isDirectory(file) || named.filter(format -> format != TraceFormat.CSV).isPresent()) {
      return Optional.empty();
    }
    if (KnownFormat.of(file).filter(TRACES::contains).isPresent()
        || Inputs.size(file) > Runtime.getRuntime().maxMemory()) {
      return Optional.empty();
    }
    Optional<Map<String, String>> receivers =
        TextInputs.describeReceivers(file).map(facts -> facts);
    if (receivers.isPresent()) {
      return receivers;
    }
    if (Heights.isText(file) || Targets.extension(file).equals("xyz")) {
      return Optional.of(FileFacts.ofHeights(Heights.read(file)));
    }
    if (named.isPresent() || Inputs.size(file) > LARGEST_TEXT || isBinary()) {
      return Optional.empty();
    }
    // Bare columns of numbers bear no mark, so they are whatever they can be read as.
    return TextInputs.describe(file)
        .<Map<String, String>>map(facts -> facts)
        .or(() -> tried(() -> EarthFacts.ofModel(file, warnings)))
        .or(() -> tried(() -> FileFacts.ofHeights(Heights.read(file))));
  }

  /** UTF-16 has zeros too, but starts with its mark, and its reader says how to save it. */
  private boolean isBinary() {
    String head = Inputs.head(file);
    return head.contains("\0") && !head.startsWith("\377\376") && !head.startsWith("\376\377");
  }

  private static <T> Optional<T> tried(Supplier<T> reading) {
    try {
      return Optional.of(reading.get());
    } catch (BadInputException another) {
      return Optional.empty();
    }
  }
}
