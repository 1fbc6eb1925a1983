package org.stoneley.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Targets;
import org.stoneley.files.FileInfo;
import org.stoneley.formats.BadInputException;
import org.stoneley.plot.Plot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command {@code stoneley info}, which describes a file or a result. */
@Command(
    name = "info",
    description = "Describes any file that Stoneley reads, or a run's directory.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class InfoCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description =
          "A case, run, checkpoint, grid, mesh, Earth model, inversion, bulletin, table, data set or file of traces.")
  Path file;

  @Option(
      names = "--all",
      description = "Lists every trace, not just the first " + FileInfo.LISTED + ".")
  boolean all;

  @Option(
      names = {"--plot", "--out"},
      paramLabel = "PNG",
      description = "Draws a frame of JavaSeis, SEG-Y, Seismic Unix or SEG-2.")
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
    if (plot.isEmpty() && frame.isPresent()) {
      throw new BadInputException("Say where the frame's picture goes, with --plot PNG.");
    }
    plot.ifPresent(png -> Targets.requirePicture(png, force));
    boolean drawn =
        plot.map(png ->
                frame
                    .map(number -> Plot.frame(file, number))
                    .orElseGet(() -> Plot.frame(file))
                    .trySave(
                        png,
                        Listener.ofWarnings(
                            new ConsoleListener(spec.commandLine().getErr())::failure)))
            .orElse(true);
    FileInfo.of(file)
        .all(all)
        .listener(new ConsoleListener(spec.commandLine().getErr()))
        .describe()
        .lines()
        .forEach(line -> spec.commandLine().getOut().println(Flags.worded(line)));
    return drawn ? Main.DONE : Main.FAILED;
  }
}
