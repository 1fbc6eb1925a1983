package org.stoneley.cli;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files under a folder. */
final class Tree {
  private Tree() {}

  /** The bytes of each, by its relative path, but for the list of those that were set aside. */
  static Map<Path, ByteBuffer> read(Path top) throws IOException {
    Map<Path, ByteBuffer> contents = new TreeMap<>();
    if (Files.exists(top)) {
      try (Stream<Path> files = Files.walk(top)) {
        for (Path file :
            files
                .filter(Files::isRegularFile)
                .filter(file -> !file.endsWith(".stoneley-set-aside"))
                .toList()) {
          contents.put(top.relativize(file), ByteBuffer.wrap(Files.readAllBytes(file)));
        }
      }
    }
    return contents;
  }

  static void write(Path top, Map<Path, ByteBuffer> contents) throws IOException {
    for (Map.Entry<Path, ByteBuffer> file : contents.entrySet()) {
      Files.createDirectories(top.resolve(file.getKey()).getParent());
      Files.write(top.resolve(file.getKey()), file.getValue().array());
    }
  }
}
