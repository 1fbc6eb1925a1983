package org.stoneley.pool.internal.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class RevocationTest {
  @TempDir static Path folder;
  private static PoolDirectory pool;

  @BeforeAll
  static void create() {
    pool = PoolDirectory.create(folder.resolve("lab"), PoolSettings.DEFAULT);
  }

  @Test
  void aCredentialOlderThanTheRosterIsRevokedAndALaterOneOfItsNameIsGood() throws IOException {
    Credential old = pool.issue("desk");
    // The first release wrote this subject, and no roster.
    assertThat(old.member().subject()).isEqualTo("CN=desk");
    Files.delete(pool.roster().file());
    String token = pool.token();
    pool.revoke("desk");
    Member later = pool.issue("desk").member();
    Revocations reopened = PoolDirectory.open(pool.path()).roster().revocations();
    assertThat(reopened.cover(old.member())).isTrue();
    assertThat(reopened.cover(later)).isFalse();
    assertThat(reopened.cover(pool.owner().member())).isFalse();
    assertThat(pool.token()).isNotEqualTo(token);
    pool.revoke("desk");
    assertThat(pool.roster().revocations().cover(later)).isTrue();
  }

  @Test
  void anOwnerWhoRevokesTheirOwnNameKeepsThePool() {
    Member before = pool.owner().member();
    pool.revoke(before.name());
    assertThat(pool.roster().revocations().cover(before)).isTrue();
    assertThat(pool.roster().revocations().cover(pool.owner().member())).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "{\"version\":1}",
        "{\"version\":1,\"members\":{\"a\":null}}",
        "{\"vers"
      })
  void aDamagedRosterIsNeverTakenForAnEmptyOne(String text) throws IOException {
    Roster roster = new Roster(Files.writeString(folder.resolve("members.json"), text));
    assertThatThrownBy(roster::revocations).hasMessageContaining("damaged");
  }

  @Test
  void theServerKeepsItsCertificateUntilItsAddressChanges() {
    String first = pool.server().certificate();
    assertThat(PoolDirectory.open(pool.path()).server().certificate()).isEqualTo(first);
    assertThat(
            new PoolDirectory(pool.path(), new PoolSettings("127.0.0.2", 7460, 20))
                .server()
                .certificate())
        .isNotEqualTo(first);
  }

  @Test
  void aLiveConnectionEndsAndItsSessionCannotBeResumed() throws IOException {
    Credential member = pool.owner();
    PeerTrust trust = new PeerTrust(member, Revocations.NONE);
    SSLContext client = member.tls();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
        ServerSocket port =
            member
                .tls(trust)
                .getServerSocketFactory()
                .createServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      ((SSLServerSocket) port).setNeedClientAuth(true);
      for (int connection = 0; connection < 2; connection++) {
        threads.execute(() -> echo(port));
      }
      try (Socket live =
          client.getSocketFactory().createSocket(port.getInetAddress(), port.getLocalPort())) {
        assertThat(echoes(live)).isTrue();
        trust.revoke(new Revocations(Map.of(member.member().name(), Integer.MAX_VALUE)));
        // Before the first is used again, since its failure would spoil the session.
        try (Socket next =
            client.getSocketFactory().createSocket(port.getInetAddress(), port.getLocalPort())) {
          assertThat(echoes(next)).isFalse();
        }
        assertThat(echoes(live)).isFalse();
      }
    }
  }

  private static void echo(ServerSocket port) {
    try (Socket socket = port.accept()) {
      socket.getInputStream().transferTo(socket.getOutputStream());
    } catch (IOException _) {
      // The client sees it.
    }
  }

  private static boolean echoes(Socket socket) {
    try {
      socket.getOutputStream().write(7);
      return socket.getInputStream().read() == 7;
    } catch (IOException _) {
      return false;
    }
  }
}
