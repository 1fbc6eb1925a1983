package org.stoneley.cli;

import java.util.List;
import org.stoneley.waves.Kwave;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives {@code kwave} a flag for each thing that it can record. */
final class KwaveOutputs implements IModelTransformer {
  @Override
  public CommandSpec transform(CommandSpec command) {
    Kwave.outputs()
        .forEach((name, description) -> {
          String[] names =
              switch (name) {
                case "p_raw" -> new String[] {"-p", "--" + name};
                case "u_raw" -> new String[] {"-u", "--" + name};
                default -> new String[] {"--" + name};
              };
          command.addOption(
              OptionSpec.builder(names).type(boolean.class).description(description).build());
        });
    return command;
  }

  /** The names of those that were asked for. */
  static List<String> given(CommandSpec command) {
    return Kwave.outputs().keySet().stream()
        .filter(name -> command.commandLine().getParseResult().hasMatchedOption("--" + name))
        .toList();
  }
}
