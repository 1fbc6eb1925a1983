package org.stoneley.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.PoolProgram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The command {@code stoneley pool submit}, which runs a user's jar as an application of a pool.
 */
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
    PoolProgram plain =
        PoolProgram.of(jar)
            .libraries(libraries)
            .javaOptions(javaOptions)
            .arguments(arguments)
            .application(application.named(String.valueOf(jar.getFileName())));
    Process program = (main == null ? plain : plain.main(main)).start(application.pool.path());
    Runtime.getRuntime().addShutdownHook(new Thread(program::destroy));
    return program.waitFor();
  }
}
