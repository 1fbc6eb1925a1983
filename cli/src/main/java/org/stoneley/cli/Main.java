package org.stoneley.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.kwave.NotFiniteException;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.parallel.internal.transport.MpiException;
import org.stoneley.parallel.internal.transport.MpiWorld;
import org.stoneley.parallel.task.ExecutorFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.waves.RunFailedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.Model.UsageMessageSpec;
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
    exitCodeList = {"0:done", "1:the run failed", "2:bad input"})
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          ExampleCommand.class,
          SimulateCommand.class,
          CompareCommand.class,
          KwaveCommand.class,
          FwiCommand.class,
          RtmCommand.class,
          TravelTimeCommand.class,
          InvertCommand.class,
          LocateCommand.class,
          RelocateCommand.class,
          DetectCommand.class,
          CorrelateCommand.class,
          InfoCommand.class,
          ConvertCommand.class,
          SortCommand.class,
          FkCommand.class,
          PoolCommand.class,
          CheckCommand.class,
          BenchCommand.class,
          CompletionCommand.class,
          CommandLine.HelpCommand.class);

  static final int DONE = 0;
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;

  private Main() {}

  public static void main(String[] args) {
    // Reading every command's flags would take a tenth of a small simulation's time.
    boolean simulates = args.length > 0 && args[0].equals("simulate");
    CommandLine line = commandLine(simulates ? List.of(SimulateCommand.class) : COMMANDS);
    if (Ranks.underMpi()) {
      PrintWriter err = line.getErr();
      MpiWorld.reportFailuresWith(cause -> stopped(cause, err));
    }
    StringWriter held = new StringWriter();
    // Under MPI, rank 0 speaks for all, and does alone what cannot be shared.
    boolean quiet = !Ranks.isFirstProcess() && !LaunchRules.runsOnEach(List.of(args));
    if (quiet) {
      line.setOut(new PrintWriter(Writer.nullWriter())).setErr(new PrintWriter(held));
    }
    int status = line.execute(args);
    if (status != DONE && quiet) {
      Launcher.ofThisProcess().ifPresent(Launcher::awaitTurn);
      System.err.print(held);
    }
    System.exit(status);
  }

  static CommandLine commandLine() {
    return commandLine(COMMANDS);
  }

  private static CommandLine commandLine(List<Class<?>> commands) {
    CommandLine line = new CommandLine(new Main());
    // Only a CommandLine's own constructor applies a model transformer, as kwave's flags need.
    commands.forEach(command -> line.addSubcommand(new CommandLine(command)));
    Map<String, IHelpSectionRenderer> sections = new HashMap<>(line.getHelpSectionMap());
    sections.put(UsageMessageSpec.SECTION_KEY_FOOTER, HelpExamples::render);
    return line.setHelpSectionMap(sections)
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
    boolean shared = isOnMpi(parsed.asCommandLineList().getLast());
    Optional<String> refusal = Launcher.refusal().filter(_ -> LaunchRules.writes(parsed));
    if (refusal.isPresent()) {
      return stopped(new BadInputException(refusal.get()), root.getErr());
    }
    if (!Ranks.isFirstProcess() && !shared && !LaunchRules.runsOnEach(parsed.originalArgs())) {
      // Its arguments may be its own, so its leaving must not pass for a result.
      if (Launcher.ofThisProcess().orElseThrow().rank() == 1 && LaunchRules.writes(parsed)) {
        System.err.println(
            "This command runs on rank 0 alone. If each rank has work of its own, set STONELEY_MPI=off.");
      }
      return DONE;
    }
    try {
      if (shared) {
        // MPICH would wait for ever for a rank that failed before it had started MPI.
        Ranks.run(1, _ -> {});
      }
      return new CommandLine.RunLast().execute(parsed);
    } catch (CommandLine.ExecutionException e) {
      return endAll(Objects.requireNonNullElse(e.getCause(), e), root.getErr());
    } catch (MpiException | OutOfMemoryError e) {
      return endAll(e, root.getErr());
    }
  }

  private static boolean isOnMpi(CommandLine command) {
    return Ranks.underMpi() && command.getCommandSpec().findOption("--ranks") != null;
  }

  private static int endAll(Throwable cause, PrintWriter err) {
    // All ranks know of a failed run, and end by themselves.
    if (!(cause instanceof RunFailedException)) {
      MpiWorld.running().ifPresent(world -> world.abort(cause));
    }
    return stopped(cause, err);
  }

  private static int misused(ParameterException e) {
    PrintWriter err = e.getCommandLine().getErr();
    if (isOnMpi(e.getCommandLine())) {
      try {
        // The other ranks may have been given sound flags, and be waiting for this one.
        Ranks.run(
            1,
            _ -> {
              throw new BadInputException(String.valueOf(e.getMessage()));
            });
      } catch (MpiException unstarted) {
        // The flags are the first thing to correct.
      }
    }
    err.println("error: " + e.getMessage());
    UnmatchedArgumentException.printSuggestions(e, err);
    err.println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return BAD_INPUT;
  }

  private static int stopped(Throwable cause, PrintWriter err) {
    Shutdown.yieldIfRequested();
    switch (cause) {
      case Refusal _,
          ExecutorFailure _,
          RejectedExecutionException _,
          BadInputException _,
          RunFailedException _,
          NotFiniteException _,
          UncheckedIOException _,
          MpiException _,
          DeviceException _ ->
          // A message may quote a file, whose control characters a terminal would obey.
          err.println(
              "error: "
                  + Flags.worded(String.valueOf(cause.getMessage()))
                      .replaceAll("[\\p{Cc}&&[^\n\t]]", "?"));
      case CancellationException _ -> err.println("error: the run was interrupted.");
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
    return cause instanceof BadInputException || cause instanceof Refusal ? BAD_INPUT : FAILED;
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
