package org.stoneley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;

/** The examples that end each command's help. They are not wrapped, so they can be pasted. */
final class HelpExamples {
  private HelpExamples() {}

  /** The lines under the command's name, in brackets, in {@code help-examples.txt}. */
  private static List<String> of(CommandSpec command) {
    return text()
        .lines()
        .dropWhile(line -> !line.equals("[" + command.qualifiedName() + "]"))
        .skip(1)
        .takeWhile(line -> !line.isEmpty())
        .toList();
  }

  static String render(Help help) {
    return of(help.commandSpec()).stream()
        .map(line -> "  %s%n".formatted(line))
        .collect(Collectors.joining("", "%nExamples:%n".formatted(), ""));
  }

  private static String text() {
    try (InputStream in = HelpExamples.class.getResourceAsStream("help-examples.txt")) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
