package org.stoneley.pool.internal.node;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.grid.ClassPath;

/** The jars that a host's nodes have been sent, by hash. */
public record JarCache(Path directory) {
  private static final Duration KEPT = Duration.ofDays(30);

  /** Drops jars long unused, and adds the host's own, which applications then need not send. */
  public void prepare(List<Path> own) throws IOException {
    for (File file :
        Objects.requireNonNull(Files.createDirectories(directory).toFile().listFiles())) {
      if (Instant.ofEpochMilli(file.lastModified()).plus(KEPT).isBefore(Instant.now())) {
        Files.delete(file.toPath());
      }
    }
    for (Path jar : own.stream().filter(Files::isRegularFile).toList()) {
      add(Files.readAllBytes(jar));
    }
  }

  /** Whether it has a jar, which then counts as used. */
  boolean has(String hash) {
    return file(hash).toFile().setLastModified(System.currentTimeMillis());
  }

  void add(byte[] jar) throws IOException {
    String hash = ClassPath.hash(jar);
    if (!has(hash)) {
      Disk.writeSecret(file(hash), jar);
    }
  }

  Path file(String hash) {
    return directory.resolve(hash + ".jar");
  }
}
