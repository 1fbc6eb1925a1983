package org.stoneley.cli;

import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.RunFailedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code stoneley} command. */
@Command(
    name = "stoneley",
    description = "Simulates waves and images the Earth.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    sortOptions = false,
    versionProvider = Main.Version.class,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {"0:done", "1:the run failed", "2:bad input"},
    subcommands = {
      SimulateCommand.class,
      CompareCommand.class,
      InfoCommand.class,
      ConvertCommand.class,
      CheckCommand.class,
      BenchCommand.class,
      CommandLine.HelpCommand.class
    })
public final class Main {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;

  private Main() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        // A file's name may start with @.
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setParameterExceptionHandler((e, _) -> misused(e))
        .setExecutionStrategy(Main::execute);
  }

  private static int execute(CommandLine.ParseResult parsed) {
    CommandLine root = parsed.commandSpec().commandLine();
    if (parsed.originalArgs().isEmpty()) {
      root.usage(root.getErr());
      return BAD_INPUT;
    }
    try {
      return new CommandLine.RunLast().execute(parsed);
    } catch (CommandLine.ExecutionException e) {
      return stopped(Objects.requireNonNullElse(e.getCause(), e), root.getErr());
    } catch (OutOfMemoryError e) {
      return stopped(e, root.getErr());
    }
  }

  private static int misused(ParameterException e) {
    PrintWriter err = e.getCommandLine().getErr();
    err.println("error: " + e.getMessage());
    UnmatchedArgumentException.printSuggestions(e, err);
    err.println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return BAD_INPUT;
  }

  private static int stopped(Throwable cause, PrintWriter err) {
    switch (cause) {
      case BadInputException _, RunFailedException _, UncheckedIOException _ ->
          err.println("error: " + cause.getMessage());
      case OutOfMemoryError _ ->
          err.println(
              "error: memory ran out (%s). If Java's heap is the limit, raise it: STONELEY_JAVA_OPTS=-Xmx16g."
                  .formatted(cause.getMessage()));
      default -> {
        err.println("error: this is a fault in Stoneley. Please report it, with what follows.");
        cause.printStackTrace(err);
      }
    }
    err.flush();
    return cause instanceof BadInputException ? BAD_INPUT : FAILED;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {
        "Stoneley %s on Java %s"
            .formatted(Objects.requireNonNullElse(version, "(unpackaged)"), Runtime.version())
      };
    }
  }
}
