package org.stoneley.compute.internal.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskCacheTest {
  private static final byte[] FIRST = {1, 2, 3};
  private static final byte[] SECOND = {4};

  @TempDir Path folder;

  @Test
  void aValueIsKeptUntilItsFileIsDamaged() throws IOException {
    DiskCache cache = new DiskCache(folder);
    assertThat(cache.get("key", () -> FIRST)).isEqualTo(FIRST);
    assertThat(cache.get("key", () -> SECOND)).isEqualTo(FIRST);
    try (Stream<Path> files = Files.list(folder)) {
      Path file = files.findFirst().orElseThrow();
      Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 34));
    }
    assertThat(cache.get("key", () -> SECOND)).isEqualTo(SECOND);
    assertThat(cache.get("other", () -> FIRST)).isEqualTo(FIRST);
  }

  @Test
  void aFolderThatCannotBeWrittenStopsNothing() throws IOException {
    DiskCache cache = new DiskCache(Files.createFile(folder.resolve("file")).resolve("cache"));
    assertThat(cache.get("key", () -> FIRST)).isEqualTo(FIRST);
  }

  @Test
  void anEmptyVariableCountsAsUnset() {
    assertThat(DiskCache.standard(Map.of("STONELEY_CACHE", "", "XDG_CACHE_HOME", "")).folder())
        .isEqualTo(Path.of(System.getProperty("user.home"), ".cache", "stoneley"));
    assertThat(DiskCache.standard(Map.of("STONELEY_CACHE", "", "XDG_CACHE_HOME", "c")).folder())
        .isEqualTo(Path.of("c", "stoneley"));
  }
}
