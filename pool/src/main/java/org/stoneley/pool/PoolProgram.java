package org.stoneley.pool;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Options;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.pool.internal.client.Submission;
import org.stoneley.pool.internal.control.Control;
import org.stoneley.pool.internal.identity.Credential;

/**
 * Runs a jar on this machine, with Stoneley on its class path, so that its {@link Pool#connect()}
 * joins a pool. It is immutable: each setter returns a new one.
 *
 * <pre>{@code
 * int status = PoolProgram.of(Path.of("search.jar")).arguments(List.of("100")).start(pool).waitFor();
 * }</pre>
 */
public final class PoolProgram {
  private static final class Chosen extends Options<Chosen> {
    @Nullable String main;
    List<Path> libraries = List.of();
    List<String> javaOptions = List.of();
    List<String> arguments = List.of();
    @Nullable Application application;
  }

  private final Path jar;
  private final Chosen chosen;

  private PoolProgram(Path jar, Chosen chosen) {
    this.jar = jar;
    this.chosen = chosen;
  }

  /** The program in a jar, or in a directory of classes. */
  public static PoolProgram of(Path jar) {
    return new PoolProgram(jar, new Chosen());
  }

  /** The class to run. The default is the Main-Class of the jar's manifest. */
  public PoolProgram main(String className) {
    return with(copy -> copy.main = className);
  }

  /** Other jars, or directories of classes. */
  public PoolProgram libraries(List<Path> paths) {
    return with(copy -> copy.libraries = List.copyOf(paths));
  }

  /** Options for the program's Java. */
  public PoolProgram javaOptions(List<String> options) {
    return with(copy -> copy.javaOptions = List.copyOf(options));
  }

  /** The program's own arguments. */
  public PoolProgram arguments(List<String> arguments) {
    return with(copy -> copy.arguments = List.copyOf(arguments));
  }

  /** Its name in the pool, and what it asks of nodes. By default it is named after the jar. */
  public PoolProgram application(Application application) {
    return with(copy -> copy.application = application);
  }

  /**
   * Starts the program with this process's input and output, once the pool's server has answered.
   *
   * @param pool the pool's directory, or a credential issued from it
   * @throws BadInputException if a jar or the main class is missing
   */
  public Process start(Path pool) {
    List<Path> classPath = Stream.concat(Stream.of(jar), chosen.libraries.stream()).toList();
    for (Path entry : classPath) {
      if (!Files.exists(entry) || entry.toString().contains(File.pathSeparator)) {
        throw new BadInputException(
            entry
                + " is missing, or has '"
                + File.pathSeparator
                + "' in its path, which Java cannot take.");
      }
    }
    Application application =
        Objects.requireNonNullElseGet(
            chosen.application, () -> Application.namedAfter(String.valueOf(jar.getFileName())));
    ProcessBuilder builder =
        new Submission(application.name, application.needs)
            .process(pool, classPath, chosen.javaOptions, mainClass(), chosen.arguments);
    // Only rank 0 submits, so the program has no other ranks to wait for.
    builder.environment().put(Launcher.SWITCH, "off");
    var _ = new Control(Credential.read(pool)).hello();
    try {
      return builder.inheritIO().start();
    } catch (IOException e) {
      throw new UncheckedIOException("Java cannot be started: " + e.getMessage(), e);
    }
  }

  private String mainClass() {
    String name = chosen.main;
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
                + "). For a directory of classes, give `main`.",
            e);
      }
    }
    if (name == null || !name.strip().matches("[\\p{javaJavaIdentifierPart}.]+")) {
      throw new BadInputException(
          jar + " names no main class. Give one with `main`, as in org.example.Survey.");
    }
    return name.strip();
  }

  private PoolProgram with(Consumer<Chosen> change) {
    return new PoolProgram(jar, chosen.with(change));
  }
}
