package org.stoneley.pool.internal.grid;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.internal.identity.Settings;

class GridTest {
  /** Ignite has limits of its own on the timeouts that follow from this one. */
  @Test
  void itStartsWithTheLongestFailureTimeout(@TempDir Path folder) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    int discovery;
    try (ServerSocket free = new ServerSocket(0, 1, loopback)) {
      discovery = free.getLocalPort();
    }
    Settings settings = new Settings(loopback.getHostAddress(), discovery - 1, 3600);
    PoolDirectory pool = PoolDirectory.create(folder.resolve("pool"), settings);
    try (Grid grid =
        Grid.server(pool.server(), Revocations.NONE, loopback, folder.resolve("ignite"))) {
      assertThat(grid.isConnected()).isTrue();
    }
  }
}
