package org.stoneley.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/**
 * Tells which commands are safe when a launcher such as {@code mpirun} starts them as several
 * processes, and which would write over each other.
 */
final class LaunchRules {
  private LaunchRules() {}

  /** Each process lends its own machine, so none stands for the others. */
  static boolean runsOnEach(List<String> arguments) {
    return arguments.size() >= 2 && arguments.subList(0, 2).equals(List.of("pool", "host"));
  }

  /** Whether copies of it would repeat work and write over each other. A new command would. */
  static boolean writes(ParseResult parsed) {
    List<CommandLine> commands = parsed.asCommandLineList();
    if (commands.stream().anyMatch(c -> c.isUsageHelpRequested() || c.isVersionHelpRequested())) {
      return false;
    }
    ParseResult last = commands.getLast().getParseResult();
    return switch (last.commandSpec().name()) {
      case "check", "bench", "completion", "help", "host", "status" -> false;
      case "info" -> last.hasMatchedOption("--plot");
      case "compare" -> !last.hasMatchedOption("--no-plot");
      default -> true;
    };
  }
}
