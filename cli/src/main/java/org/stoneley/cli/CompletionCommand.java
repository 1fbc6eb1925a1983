package org.stoneley.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stoneley.waves.MachineCheck;
import org.stoneley.waves.Method;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Spec;

/** The command {@code stoneley completion}, which prints a script for a shell's Tab completion. */
@Command(name = "completion", description = "Prints a script for Tab completion in Bash and Zsh.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CompletionCommand implements Runnable {
  @Spec CommandSpec spec;

  @Override
  public void run() {
    // A flag means the same in every command that has it.
    Map<String, List<String>> words =
        Map.of(
            "--method", Stream.of(Method.values()).map(Method::toString).toList(),
            "--backend", MachineCheck.backends(),
            "--mode", ModeFlags.MODES,
            "--format", List.of("mseed", "sac", "segy"),
            "--decomposition", List.of("global", "local"),
            "--encoding", List.of("float", "int16"));
    CommandLine root = Main.commandLine();
    root.getSubcommands().values().forEach(command -> offer(words, command.getCommandSpec()));
    offerExamples(root);
    spec.commandLine().getOut().print(AutoComplete.bash(root.getCommandName(), root));
    spec.commandLine().getOut().flush();
  }

  private static void offer(Map<String, List<String>> words, CommandSpec command) {
    words.forEach((flag, values) -> {
      OptionSpec option = command.findOption(flag);
      if (option != null) {
        // The script names a list of words by its label, and several flags have the label NAME.
        OptionSpec.Builder offering = option.toBuilder().paramLabel(flag.substring(2));
        command.remove(option).addOption(offering.completionCandidates(values).build());
      }
    });
    // A model is a name or a path, and only paths are long.
    OptionSpec model = command.findOption("--model");
    if (model != null) {
      command.remove(model).addOption(OptionSpec.builder("--model").type(Path.class).build());
    }
  }

  private static void offerExamples(CommandLine root) {
    CommandSpec command = requireNonNull(root.getSubcommands().get("example")).getCommandSpec();
    PositionalParamSpec name = command.positionalParameters().getFirst();
    command
        .remove(name)
        .addPositional(name.toBuilder().completionCandidates(ExampleCommand.names()).build());
  }
}
