package org.stoneley.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The flag {@code --mode}, which runs a command's tasks in sequence, on threads or on a pool, with
 * the pool's own flags.
 */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ModeFlags {
  static final List<String> MODES = List.of("sequential", "concurrent", "distributed");

  @Spec CommandSpec spec;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "sequential, concurrent (default), or distributed on a pool.")
  @Nullable String mode;

  @Mixin ApplicationFlags application;

  /** The mode, once it is known to go with the other flags. */
  String checked() {
    String name = Objects.requireNonNullElse(mode, "concurrent");
    if (!MODES.contains(name)) {
      throw new BadInputException(
          "There is no --mode '" + name + "'. Give sequential, concurrent or distributed.");
    }
    if (application.areGiven() && !name.equals("distributed")) {
      throw new BadInputException("The flags of a pool need --mode distributed.");
    }
    return name;
  }

  /** The tasks' executor, which the caller closes. Only the concurrent mode has use for threads. */
  Tasks open(int threads) {
    return switch (checked()) {
      case "sequential" -> Tasks.sequential();
      case "concurrent" -> Tasks.concurrent(threads);
      default -> application.tasks(description(), spec.commandLine().getErr());
    };
  }

  /** The command with its first input and its output, as in "locate picks.csv to events.csv". */
  private String description() {
    StringJoiner words = new StringJoiner(" ").add(spec.commandLine().getCommandName());
    CommandSpec command = spec.commandLine().getCommandSpec();
    command.positionalParameters().stream()
        .flatMap(input -> input.stringValues().stream())
        .findFirst()
        .ifPresent(input -> words.add(new File(input).getName()));
    OptionSpec option = command.findOption("--out");
    if (option != null && option.getValue() instanceof Path out) {
      words.add("to").add(out.toFile().getName());
    }
    return words.toString();
  }
}
