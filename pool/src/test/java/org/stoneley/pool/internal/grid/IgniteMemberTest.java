package org.stoneley.pool.internal.grid;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.internal.identity.PoolSettings;
import org.stoneley.pool.internal.identity.Revocations;

class IgniteMemberTest {
  /**
   * Ignite has limits of its own on the timeouts that follow from the longest. Under it, no member
   * can leave the cluster by mere silence.
   */
  @Test
  @Timeout(300)
  void aRevokedMemberIsCutOffAndExpelledLongBeforeTheFailureTimeout(@TempDir Path folder)
      throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    int discovery;
    try (ServerSocket free = new ServerSocket(0, 1, loopback)) {
      discovery = free.getLocalPort();
    }
    PoolSettings settings = new PoolSettings(loopback.getHostAddress(), discovery - 1, 3600);
    PoolDirectory pool = PoolDirectory.create(folder.resolve("pool"), settings);
    BlockingQueue<byte[]> heard = new LinkedBlockingQueue<>();
    try (IgniteMember igniteMember =
            IgniteMember.server(
                pool.server(), Revocations.NONE, loopback, folder.resolve("ignite"));
        IgniteMember _ =
            IgniteMember.node(
                pool.issue("guest"),
                Revocations.NONE,
                folder.resolve("node"),
                "n",
                request -> {
                  heard.add(request);
                  return request;
                })) {
      assertThat(igniteMember.ask("n", new byte[] {1})).isPresent();
      Revocations revoked = new Revocations(Map.of("guest", 1));
      igniteMember.revoke(revoked);
      FutureTask<Optional<byte[]>> unanswered =
          new FutureTask<>(() -> igniteMember.ask("n", new byte[] {2}));
      Thread.startVirtualThread(unanswered);
      igniteMember.expel(revoked);
      assertThat(unanswered.get()).isEmpty();
      while (!igniteMember.nodes().isEmpty()) {
        Thread.sleep(20);
      }
      assertThat(heard).hasSize(1);
    }
  }
}
