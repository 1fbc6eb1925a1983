package org.stoneley.pool.internal.grid;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.pool.internal.Refusal;

/** The JVM flags that a process needs to join a pool, and the command that starts one with them. */
public final class Jvm {
  private static final List<String> OPENED =
      List.of("java.nio", "java.util", "java.lang", "java.io", "java.lang.invoke");

  private Jvm() {}

  /** The start of a command that runs this Java as Stoneley's launcher would. */
  public static List<String> command() {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(flags());
    command.addAll(
        List.of(
            "--add-modules=jdk.incubator.vector",
            "--add-exports=java.base/jdk.internal.vm.vector=ALL-UNNAMED",
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.awt.headless=true"));
    return command;
  }

  public static String classPath(List<Path> entries) {
    return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  static void requireFlags() {
    if (!OPENED.stream()
        .allMatch(name -> Object.class.getModule().isOpen(name, Jvm.class.getModule()))) {
      throw new Refusal(
          "To join a pool, run the program with 'stoneley pool submit', or start Java with "
              + String.join(" ", flags()));
    }
  }

  private static List<String> flags() {
    return Stream.concat(
            OPENED.stream().map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED"),
            Stream.of("--sun-misc-unsafe-memory-access=allow"))
        .toList();
  }
}
