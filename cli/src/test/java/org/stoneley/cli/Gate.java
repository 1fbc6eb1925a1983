package org.stoneley.cli;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.parallel.task.Task;

/** Holds tasks on their nodes until a test opens it, and keeps a mark of each start. */
record Gate(String folder) implements Serializable {
  static Gate in(Path folder) {
    return new Gate(folder.toString());
  }

  Task<Integer> task(int number) {
    return () -> {
      Files.createTempFile(
          Path.of(folder), number + "-on-" + ProcessHandle.current().pid() + "-", ".start");
      while (!Files.exists(Path.of(folder, "open"))) {
        Thread.sleep(50);
      }
      return number;
    };
  }

  /** The process of each start so far. */
  List<Long> starts() {
    return Stream.of(new File(folder).list())
        .filter(name -> name.endsWith(".start"))
        .map(name -> Long.parseLong(name.split("-", -1)[2]))
        .toList();
  }

  void open() throws IOException {
    Files.createFile(Path.of(folder, "open"));
  }
}
