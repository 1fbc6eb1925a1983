package org.stoneley.cli;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.base.SettingNames;
import org.stoneley.formats.BadInputException;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Checks the values of flags, and words the library's settings as flags. */
final class Flags {
  /** The settings whose flags have other names. */
  private static final Map<String, String> RENAMED =
      Map.of("output", "--out", "first_recorded_step", "-s", "compression", "-c");

  private Flags() {}

  /** A message of the library, with each setting that it names given as its flag. */
  static String worded(String message) {
    return SettingNames.spell(message, Flags::flag);
  }

  /** The flags of all the commands. */
  static Set<String> all() {
    return Known.FLAGS;
  }

  private static Optional<String> flag(String setting, String value) {
    String dashed = setting.replace('_', '-');
    boolean off = value.equals("false");
    return Stream.of(RENAMED.getOrDefault(setting, (off ? "--no-" : "--") + dashed), "--" + setting)
        .filter(all()::contains)
        .findFirst()
        .map(flag -> off || value.isEmpty() ? flag : flag + " " + value);
  }

  /** Reading every command takes time, so it waits until a message names a setting. */
  private static final class Known {
    static final Set<String> FLAGS = of(Main.commandLine()).collect(Collectors.toSet());

    private static Stream<String> of(CommandLine command) {
      CommandSpec spec = command.getCommandSpec();
      return Stream.of(
              spec.optionsMap().keySet().stream(),
              spec.negatedOptionsMap().keySet().stream(),
              command.getSubcommands().values().stream().flatMap(Known::of))
          .flatMap(flags -> flags);
    }
  }

  static int within(String flag, int value, int least, int most) {
    if (value < least || value > most) {
      throw new BadInputException(
          "%s must be from %s to %s, not %s.".formatted(flag, least, most, value));
    }
    return value;
  }
}
