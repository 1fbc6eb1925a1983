package org.stoneley.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.Callable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Centroid;
import org.stoneley.formats.internal.gmsh.Gmsh;
import org.stoneley.formats.internal.io.AtomicFile;
import org.stoneley.formats.internal.io.Inputs;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.javaseis.JavaSeisReader;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.waves.Case;
import org.stoneley.waves.Checkpoint;
import org.stoneley.waves.internal.input.TextInputs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "info",
    description = "Describes any file that Stoneley reads, or a run's directory.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class InfoCommand implements Callable<Integer> {
  private static final int LISTED = 30;
  private static final long LARGEST_TEXT = 1 << 27;

  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description =
          "A case, run, checkpoint, grid, mesh, Earth model, inversion, bulletin, table, data set or file of traces.")
  Path file;

  @Option(names = "--all", description = "Lists every trace, not just the first " + LISTED + ".")
  boolean all;

  @Option(
      names = {"--plot", "--out"},
      paramLabel = "PNG",
      description = "Draws a frame of JavaSeis, SEG-Y or Seismic Unix.")
  Optional<Path> plot;

  @Option(
      names = "--frame",
      paramLabel = "N",
      description = "Which, from 1. Default: the first with traces.")
  Optional<Integer> frame;

  @Option(names = "--force", description = "Replaces the picture.")
  boolean force;

  @Override
  public Integer call() {
    AtomicFile.refuseDraft(file);
    if (plot.isEmpty() && frame.isPresent()) {
      throw new BadInputException("Say where the frame's picture goes, with --plot PNG.");
    }
    plot.ifPresent(png -> Targets.requirePicture(png, force));
    boolean drawn =
        plot.map(png ->
                new Pictures(cause -> spec.commandLine().getErr().println("error: " + cause))
                    .save(png, () -> DataSetFacts.picture(file, frame)))
            .orElse(true);
    describe();
    return drawn ? Main.DONE : Main.FAILED;
  }

  private void describe() {
    PrintWriter out = spec.commandLine().getOut();
    String extension = Targets.extension(file);
    Optional<Map<String, String>> earth =
        EarthFacts.of(file, new StageReport(spec.commandLine().getErr())::warn);
    if (earth.isPresent()) {
      Show.facts(out, earth.get());
    } else if (JavaSeisReader.isNamed(file)) {
      DataSetFacts.print(out, file);
    } else if (RunFolder.isRun(file)) {
      Show.facts(out, new RunFolder(file.resolve(RunFolder.RECORD)).describe());
    } else if (Files.isRegularFile(file.resolve("checkpoint.bin"))) {
      Show.facts(out, Checkpoint.describe(file.resolve("checkpoint.bin")));
    } else if (Files.isDirectory(file)) {
      traces(out, TraceFormat.SAC);
    } else if (size() == 0) {
      throw new BadInputException(file + " is empty. Copy or export it again.");
    } else if (extension.equals("toml")) {
      Case read = Case.read(file);
      Show.facts(out, read.describe());
      read.warnings()
          .forEach(warning -> spec.commandLine().getErr().println("warning: " + warning));
    } else if (extension.equals("json")) {
      Show.facts(out, new RunFolder(file).describe());
    } else if (Checkpoint.isCheckpoint(file)) {
      Show.facts(out, Checkpoint.describe(file));
    } else if (Gmsh.isMesh(file)) {
      Show.facts(out, Gmsh.read(file).describe());
    } else if (Centroid.isCatalogue(file)) {
      Show.facts(out, FileFacts.ofEvents(Centroid.read(file)));
    } else if (RawFloats.hasExtension(file)) {
      Show.facts(out, FileFacts.ofRaw(file, size()));
    } else {
      tracesOrText(out);
    }
  }

  private void tracesOrText(PrintWriter out) {
    try {
      traces(out, TraceFormat.of(file));
    } catch (BadInputException notTraces) {
      Show.facts(
          out, TextInputs.describeReceivers(file).or(this::text).orElseThrow(() -> notTraces));
    }
  }

  private void traces(PrintWriter out, TraceFormat format) {
    Optional<Dialect> dialect = format.dialect();
    if (dialect.isEmpty()) {
      FileFacts.printTraces(out, format, format.read(file), all ? Integer.MAX_VALUE : LISTED);
      return;
    }
    try (SegyFile segy = dialect.get().open(file)) {
      FileFacts.printSegy(out, format, segy);
    }
  }

  private Optional<SequencedMap<String, String>> text() {
    boolean other = TraceFormat.byExtension(file).isPresent() || size() > LARGEST_TEXT;
    return other ? Optional.empty() : TextInputs.describe(file);
  }

  private long size() {
    try {
      return Files.size(file);
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }
}
