package org.stoneley.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command {@code stoneley example}, which writes a ready case to start from. */
@Command(
    name = "example",
    description = "Writes a ready case to start from, with the files that it needs.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ExampleCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "NAME", arity = "0..1", description = "Without it, lists the names.")
  @Nullable String name;

  @Option(names = "--out", paramLabel = "DIR", description = "Default: the current directory.")
  Path out = Path.of("");

  @Option(names = "--force", description = "Replaces files that differ from the example's.")
  boolean force;

  static List<String> names() {
    return Stream.of(Example.values()).map(Example::toString).toList();
  }

  @Override
  public void run() {
    if (name == null) {
      Map<String, String> list = new LinkedHashMap<>();
      Stream.of(Example.values()).forEach(example -> list.put(example.toString(), example.summary));
      Show.facts(spec.commandLine().getOut(), list);
    } else {
      write(named(name));
    }
  }

  private static Example named(String name) {
    return Stream.of(Example.values())
        .filter(example ->
            name.equalsIgnoreCase(example.toString()) || name.equals(example.files().getFirst()))
        .findFirst()
        .orElseThrow(() ->
            new BadInputException(
                "There is no example '%s'. Give one of %s."
                    .formatted(Show.plain(name), String.join(", ", names()))));
  }

  private void write(Example example) {
    Path originals = Path.of(System.getProperty("stoneley.root", ""), "examples");
    List<String> due = new ArrayList<>();
    for (String file : example.files()) {
      if (!Files.isReadable(originals.resolve(file))) {
        throw new BadInputException(
            originals.resolve(file)
                + " is missing. Run the stoneley script of a whole clone or archive.");
      }
      // Examples share files, so one that is there unchanged is no obstacle.
      if (differ(originals.resolve(file), out.resolve(file))) {
        requireFree(out.resolve(file));
        due.add(file);
      }
    }
    due.forEach(
        file -> AtomicFile.write(out.resolve(file), to -> Files.copy(originals.resolve(file), to)));

    example.files().forEach(file -> spec.commandLine().getOut().println(out.resolve(file)));
    PrintWriter err = spec.commandLine().getErr();
    err.println(out.toString().isEmpty() ? "Next:" : "Next, in " + out + ":");
    example.commands().forEach(command -> err.println("  " + command));
  }

  private void requireFree(Path file) {
    if (Files.isRegularFile(file) && !force) {
      throw new BadInputException(
          file + " exists already. Choose another --out, or replace it with --force.");
    }
    Targets.requireFree(file, force);
  }

  private static boolean differ(Path original, Path copy) {
    try {
      return Files.mismatch(original, copy) >= 0;
    } catch (IOException absent) {
      return true;
    }
  }
}
