package org.stoneley.cli;

import java.util.List;
import java.util.regex.Pattern;

/** A call of {@code stoneley}, as help or a script has it. */
record Typed(List<String> words) {
  private static final Pattern CALL =
      Pattern.compile("(?m)^[^#\\n]*?\\bstoneley(?= |$)([^#&>)\\n]*)");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

  static List<Typed> in(String script) {
    return CALL.matcher(script.replace("\\\n", " "))
        .results()
        .map(call ->
            WORD.matcher(call.group(1))
                .results()
                .map(word -> word.group(word.group(1) == null ? 0 : 1))
                .toList())
        .map(Typed::new)
        .toList();
  }

  Object[] arguments() {
    return words.toArray();
  }

  /** The full name of the command that it reaches. It throws if picocli refuses the line. */
  String parsedAs() {
    return Main.commandLine()
        .parseArgs(words.toArray(String[]::new))
        .asCommandLineList()
        .getLast()
        .getCommandSpec()
        .qualifiedName();
  }
}
