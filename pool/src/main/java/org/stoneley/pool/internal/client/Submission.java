package org.stoneley.pool.internal.client;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.grid.ClassPath;
import org.stoneley.pool.internal.grid.Jvm;
import org.stoneley.pool.status.Needs;

/** What {@code pool submit} tells the program that it starts, through the environment. */
public record Submission(String name, Needs needs) {
  /** Names a pool's directory or a credential. */
  public static final String POOL = "STONELEY_POOL";

  private static final String APPLICATION = "STONELEY_APPLICATION";

  public static Optional<Path> pool() {
    return Optional.ofNullable(System.getenv(POOL)).filter(path -> !path.isBlank()).map(Path::of);
  }

  public static Submission ofThisProcess() {
    String json = System.getenv(APPLICATION);
    return json == null
        ? new Submission(defaultName(program()), Needs.NONE)
        : Json.MAPPER.readValue(json, Submission.class);
  }

  /** Any text as an application's name: on one line, and cut to fit. */
  public static String defaultName(String text) {
    String line = text.replaceAll("\\p{Cc}", " ").strip();
    return line.isEmpty() ? "application" : line.replaceFirst("(?s)^(.{80}).+", "$1...");
  }

  /** The main class or the jar that Java was started with. Its arguments may hold secrets. */
  private static String program() {
    return new File(System.getProperty("sun.java.command", "").split(" ", -1)[0]).getName();
  }

  /** The process that runs a program, which has its own classes first and Stoneley's after. */
  public ProcessBuilder process(
      Path pool,
      List<Path> classPath,
      List<String> javaOptions,
      String main,
      List<String> arguments) {
    List<String> command = Jvm.command();
    command.addAll(javaOptions);
    command.addAll(
        List.of(
            "-cp",
            Jvm.classPath(Stream.concat(classPath.stream(), ClassPath.own().stream()).toList()),
            main));
    command.addAll(arguments);
    ProcessBuilder process = new ProcessBuilder(command);
    process.environment().put(POOL, pool.toAbsolutePath().toString());
    process.environment().put(APPLICATION, Json.MAPPER.writeValueAsString(this));
    return process;
  }
}
