package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Listener;
import org.stoneley.pool.Application;
import org.stoneley.pool.PolicyChange;
import org.stoneley.pool.Pool;
import org.stoneley.pool.PoolControl;
import org.stoneley.pool.PoolHost;
import org.stoneley.pool.PoolOwner;
import org.stoneley.pool.PoolProgram;
import org.stoneley.pool.PoolServer;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.status.PoolStatus;

abstract class PoolAccess {
  @TempDir Path folder;

  /** A client that would talk to our pool, with a stranger's certificate or none. */
  private static SSLContext trusting(Credential ours, Credential stranger)
      throws GeneralSecurityException, IOException {
    CertificateFactory certificates = CertificateFactory.getInstance("X.509");
    Base64.Decoder base64 = Base64.getDecoder();
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setCertificateEntry(
        "pool",
        certificates.generateCertificate(
            new ByteArrayInputStream(base64.decode(ours.authority()))));
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLSv1.3");
    context.init(null, trust.getTrustManagers(), null);
    return stranger == null
        ? context
        : new Credential(
                ours.version(),
                ours.settings(),
                stranger.key(),
                stranger.certificate(),
                ours.authority())
            .tls();
  }

  private enum Answer {
    DATA,
    SILENCE,
    REFUSAL
  }

  /**
   * In TLS 1.3 a client learns of its refusal only when it reads. One that is let in gets data, or
   * waits.
   */
  private static Answer answer(int port, SSLContext client) throws IOException {
    try (Socket socket =
        client.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout((int) LivePool.PATIENCE.toMillis());
      try {
        ((SSLSocket) socket).startHandshake();
        socket.setSoTimeout(3000);
        return socket.getInputStream().read() >= 0 ? Answer.DATA : Answer.REFUSAL;
      } catch (SocketTimeoutException _) {
        return Answer.SILENCE;
      } catch (SSLException | SocketException _) {
        return Answer.REFUSAL;
      }
    }
  }

  private static boolean admits(int port, SSLContext client) throws IOException {
    return answer(port, client) != Answer.REFUSAL;
  }

  /** A loaded server may be slow to refuse, so silence is tried again. */
  private static void assertRefuses(int port, SSLContext client, String who) throws IOException {
    Answer answer = Answer.SILENCE;
    for (int n = 0; n < 10 && answer == Answer.SILENCE; n++) {
      answer = answer(port, client);
    }
    assertThat(answer).as("%s on port %s", who, port).isEqualTo(Answer.REFUSAL);
  }

  @Test
  void everyPortRefusesAClientWithNoCertificateOrAnotherPools(LivePool live) throws Exception {
    Path other = folder.resolve("other");
    Ran.stoneley("pool", "init", other, "--port", live.port).done();
    Ran.stoneley("pool", "status", "--pool", other).refused("another pool's");
    assertThatThrownBy(() -> Pool.connect(other).close())
        .isInstanceOf(IllegalArgumentException.class);
    Credential ours = Credential.read(live.directory);
    for (int port : List.of(live.port, live.port + 1, live.port + 3, live.port + 4)) {
      assertRefuses(port, trusting(ours, null), "a client with no certificate");
      assertRefuses(port, trusting(ours, Credential.read(other)), "a stranger");
    }
    assertThat(admits(live.port, ours.tls())).isTrue();
    assertThat(admits(live.port + 1, ours.tls())).isTrue();
    assertThat(admits(live.port + 3, ours.tls())).isTrue();
  }

  @Test
  void revokingACredentialEndsAllThatItHadOpen(LivePool live) throws Exception {
    Path file = folder.resolve("guest.credential");
    Ran.stoneley("pool", "issue", "guest", "--pool", live.directory, "--out", file).done();
    SSLContext tls = Credential.read(file).tls();
    Gate gate = Gate.in(folder);
    Browser page = live.dashboard();
    Process host =
        live.start(
            "guest",
            "host",
            "--pool",
            file,
            "--name",
            "guest's",
            "--processors",
            1,
            "--node-memory",
            "200MB",
            "--work",
            live.folder.resolve("work"),
            "--java-option=-XX:TieredStopAtLevel=1");
    try (Pool guest =
            Pool.connect(
                file,
                Application.named("guest").nodeMemory(400_000_000).listener(Listener.SILENT));
        Pool other = live.connect(Application.named("other").nodeMemory(400_000_000))) {
      Future<Integer> doomed = guest.submit(gate.task(0));
      live.until("its task", () -> gate.starts().size() == 1);
      ProcessHandle itsNode = live.node(gate.starts().getFirst());
      Future<Integer> spared = other.submit(gate.task(1));
      live.await(
          "its host's node",
          status ->
              status.nodes().stream()
                  .anyMatch(n -> n.host().equals("guest's") && n.state().equals("idle")));
      live.until("the other's task", () -> gate.starts().size() == 2);
      String embed = page.embedLink(other.id());
      Ran.stoneley("pool", "revoke", "geust", "--pool", live.directory)
          .refused("It has guest, machines");
      Ran.stoneley("pool", "revoke", "machines", "--pool", file).refused("not a pool's directory");

      assertThat(Ran.stoneley("pool", "revoke", "guest", "--pool", live.directory).done().out())
          .contains(live.link());
      PoolStatus after = live.status();
      assertThat(after.history())
          .filteredOn(past -> past.id().equals(guest.id()))
          .extracting(PoolStatus.Past::outcome)
          .containsExactly("revoked");
      assertThat(after.nodes()).noneMatch(node -> node.host().equals("guest's"));
      Ran.stoneley("pool", "status", "--pool", file).refused("has been revoked");
      assertRefuses(live.port + 1, tls, "the revoked guest");
      assertThatThrownBy(doomed::get).hasMessageContaining("revoked");
      live.until("its task's node to end", () -> !itsNode.isAlive());
      for (int port = live.port + 3; port < live.port + 8; port++) {
        int each = port;
        live.until("port " + port + " to refuse it", () -> refuses(each, tls));
      }
      assertThat(host.waitFor()).isEqualTo(2);
      assertThat(live.log("guest")).contains("has been revoked");
      page.await("#trouble", "ends all earlier links");
      assertThat(page.text("body")).doesNotContain(other.id());
      page.open(embed);
      page.await("#trouble", "ends all earlier links");

      gate.open();
      assertThat(spared.get()).isOne();
      assertThat(gate.starts()).hasSize(2);
      Ran.stoneley("pool", "issue", "guest", "--pool", live.directory, "--out", file, "--force")
          .done();
      Ran.stoneley("pool", "status", "--pool", file).done();
    } finally {
      LivePool.kill(host);
    }
  }

  private static boolean refuses(int port, SSLContext client) {
    try {
      return !admits(port, client);
    } catch (IOException nobodyListens) {
      return true;
    }
  }

  @Test
  void keysAreTheirOwnersAloneAndMistakesNameTheirCause(LivePool live) throws IOException {
    for (String secret : List.of("authority.p12", "owner.credential", "token")) {
      assertThat(Files.getPosixFilePermissions(live.directory.resolve(secret)))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
    Path open =
        Files.setPosixFilePermissions(
            Files.copy(live.directory.resolve("owner.credential"), folder.resolve("open")),
            PosixFilePermissions.fromString("rw-r--r--"));
    Ran.stoneley("pool", "status", "--pool", open).refused("chmod 600");
    Ran.stoneley("pool", "status", "--pool", Files.writeString(folder.resolve("junk"), "{\"key\""))
        .refused("not a pool's credential");
    Ran.stoneley("pool", "status", "--pool", folder).refused("pool init");
    Ran.stoneley("pool", "init", live.directory).refused("exists already");
    Ran.stoneley("pool", "init", folder.resolve("new"), "--address", "0.0.0.0")
        .refused("other machines reach");
    Ran.stoneley("pool", "issue", "server", "--pool", live.directory).refused("is not 'server'");
    Ran.stoneley("pool", "server", "--pool", live.directory).refused("already running");
    Ran.stoneley("pool", "policy", "nobody", "--pool", live.directory)
        .refused("Its hosts are a, b");
    Ran.stoneley("pool", "policy", "a", "--rule", "weekdays 2", "--pool", live.directory)
        .refused("'weekdays' is not a day");
    Ran.stoneley("pool", "submit", "--pool", live.directory, open).refused("not a jar");
    assertThat(
            Json.MAPPER
                .readTree(
                    Ran.stoneley("pool", "status", "--json", "--pool", live.directory).done().out())
                .at("/hosts/1/machine/node_memory")
                .asLong())
        .isEqualTo(700_000_000);
  }

  @Test
  void theDashboardWantsItsTokenAndItsOwnSite(LivePool live) throws Exception {
    String site = "http://127.0.0.1:" + (live.port + 2);
    String token = "Bearer " + Files.readString(live.directory.resolve("token"));
    HttpRequest.Builder change =
        HttpRequest.newBuilder(URI.create(site + "/api/policy"))
            .POST(HttpRequest.BodyPublishers.ofString("{\"host\":\"a\",\"override\":\"none\"}"));
    HttpRequest.Builder status = HttpRequest.newBuilder(URI.create(site + "/api/status"));
    try (HttpClient http = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        Pool pool = live.connect(Application.named("viewed"))) {
      String view =
          "Bearer "
              + live.await("the application", s -> !s.applications().isEmpty())
                  .applications()
                  .getFirst()
                  .viewToken();
      HttpRequest.Builder viewing = HttpRequest.newBuilder(URI.create(site + "/api/view"));
      Map<HttpRequest.Builder, Integer> expected =
          Map.of(
              status,
              401,
              change,
              401,
              status.copy().header("Authorization", view),
              401,
              change.copy().header("Authorization", view),
              401,
              viewing.copy().header("Authorization", view.replace(pool.id(), "another")),
              401,
              viewing.copy().header("Authorization", view),
              200,
              change.copy().header("Authorization", token).header("Origin", "http://127.0.0.1:1"),
              403,
              change.copy().header("Authorization", token).header("Origin", site),
              200);
      for (Map.Entry<HttpRequest.Builder, Integer> each : expected.entrySet()) {
        HttpRequest request = each.getKey().build();
        assertThat(http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode())
            .as(request + " " + request.headers())
            .isEqualTo(each.getValue());
      }
    }
  }

  @Test
  void aProgramDoesWhatThePoolsCommandsDo(LivePool live) {
    PoolOwner owner = PoolOwner.of(live.directory);
    assertThat(owner.members()).contains("machines");
    assertThatThrownBy(() -> owner.revoke("nobody")).hasMessageContaining("`force`");
    PoolControl control = PoolControl.of(live.directory);
    assertThat(control.change(PolicyChange.of("a")).machine().processors()).isEqualTo(2);
    assertThatThrownBy(() -> control.stop("none")).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(PoolHost.of(live.directory).name("c").processors(0)::open)
        .hasMessageContaining("processors is 0");
    assertThatThrownBy(PoolServer.of(folder)::open).hasMessageContaining("not a pool's directory");
    assertThatThrownBy(() -> PoolProgram.of(folder).start(live.directory))
        .hasMessageContaining("`main`");
  }
}
