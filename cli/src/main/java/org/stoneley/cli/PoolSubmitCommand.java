package org.stoneley.cli;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.internal.transport.Launcher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "submit",
    description =
        "Runs a jar here, with Stoneley on its class path. Its Pool.connect() joins the pool. The exit status is the program's.",
    modelTransformer = PoolSubmitCommand.RestIsTheProgram.class)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PoolSubmitCommand implements Callable<Integer> {
  @Mixin ApplicationFlags application;

  @Option(
      names = "--main",
      paramLabel = "CLASS",
      description = "Default: the Main-Class of the jar's manifest.")
  @Nullable String main;

  @Option(
      names = "--library",
      paramLabel = "PATH",
      description = "Another jar, or a directory of classes. It can be repeated.")
  List<Path> libraries = new ArrayList<>();

  @Option(
      names = "--java-option",
      paramLabel = "OPTION",
      description = "Goes to the program's Java. It can be repeated.")
  List<String> javaOptions = new ArrayList<>();

  @Parameters(index = "0", paramLabel = "JAR", description = "The program.")
  Path jar;

  @Parameters(
      index = "1..*",
      paramLabel = "ARGUMENT",
      description = "All after JAR goes to the program.")
  List<String> arguments = new ArrayList<>();

  static final class RestIsTheProgram implements picocli.CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
      spec.parser().stopAtPositional(true);
      return spec;
    }
  }

  @Override
  public Integer call() throws InterruptedException {
    List<Path> classPath = Stream.concat(Stream.of(jar), libraries.stream()).toList();
    for (Path entry : classPath) {
      if (!Files.exists(entry) || entry.toString().contains(File.pathSeparator)) {
        throw new BadInputException(
            entry
                + " is missing, or has '"
                + File.pathSeparator
                + "' in its path, which Java cannot take.");
      }
    }
    ProcessBuilder builder =
        application
            .submission(String.valueOf(jar.getFileName()))
            .process(application.pool.path(), classPath, javaOptions, mainClass(), arguments);
    // Only rank 0 submits, so the program has no other ranks to wait for.
    builder.environment().put(Launcher.SWITCH, "off");
    var _ = application.pool.control().hello();
    try {
      Process program = builder.inheritIO().start();
      Runtime.getRuntime().addShutdownHook(new Thread(program::destroy));
      return program.waitFor();
    } catch (IOException e) {
      throw new UncheckedIOException("Java cannot be started: " + e.getMessage(), e);
    }
  }

  private String mainClass() {
    String name = main;
    if (name == null) {
      try (JarFile file = new JarFile(jar.toFile())) {
        name =
            file.getManifest() == null
                ? null
                : file.getManifest().getMainAttributes().getValue("Main-Class");
      } catch (IOException e) {
        throw new BadInputException(
            jar
                + " is not a jar ("
                + e.getMessage()
                + "). For a directory of classes, give --main.",
            e);
      }
    }
    if (name == null || !name.strip().matches("[\\p{javaJavaIdentifierPart}.]+")) {
      throw new BadInputException(
          jar + " names no main class. Give one with --main, as in org.example.Survey.");
    }
    return name.strip();
  }
}
