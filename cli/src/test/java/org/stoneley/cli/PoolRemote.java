package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.parallel.Mpi;
import org.stoneley.pool.internal.identity.PoolDirectory;

/** A pool between two network namespaces that reach only each other, as two machines would. */
abstract class PoolRemote {
  private static final String SERVER = "10.77.0.1";

  @TempDir Path folder;

  private static List<String> in(Process namespace) {
    return List.of(
        "nsenter",
        "--target",
        Long.toString(namespace.pid()),
        "--user",
        "--net",
        "--preserve-credentials");
  }

  /** A process that holds a new namespace open. */
  private static Process namespace(LivePool live, List<String> prefix, String... flags)
      throws IOException {
    Process holder =
        live.start(
            new ProcessBuilder(
                Stream.of(
                        prefix,
                        List.of("unshare", "--net"),
                        List.of(flags),
                        List.of("sh", "-c", "echo ready && exec cat"))
                    .flatMap(List::stream)
                    .toList()));
    Mpi.need(
        "ready".equals(holder.inputReader().readLine()), "network namespaces are not allowed here");
    return holder;
  }

  private static void run(Process namespace, String script)
      throws IOException, InterruptedException {
    Mpi.Launch launch =
        Mpi.launch(Stream.concat(in(namespace).stream(), Stream.of("sh", "-c", script)).toList());
    assertThat(launch.status()).as(launch.output()).isZero();
  }

  @Test
  void theDashboardIsHttpsAndARevokedHostStaysOutOfARestartedServer(LivePool live)
      throws Exception {
    Stream.of("ip", "unshare", "nsenter", "chromium").forEach(Mpi::need);
    Process near = namespace(live, List.of(), "--map-root-user");
    Process far = namespace(live, in(near));
    String up = "ip link set lo up && ip address add %s/24 dev wire && ip link set wire up";
    run(
        near,
        "ip link add wire type veth peer name wire netns "
            + far.pid()
            + " && "
            + up.formatted(SERVER));
    run(far, up.formatted("10.77.0.2"));
    Path pool = folder.resolve("pool");
    Path credential = folder.resolve("desk.credential");
    Ran.stoneley("pool", "init", pool, "--address", SERVER).done();
    Ran.stoneley("pool", "issue", "desk", "--pool", pool, "--out", credential).done();
    Object[] server = {"pool", "server", "--pool", pool};
    live.start("near", in(near), server);
    Process host =
        live.start(
            "far",
            in(far),
            new Object[] {
              "pool",
              "host",
              "--pool",
              credential,
              "--name",
              "far",
              "--processors",
              1,
              "--work",
              folder.resolve("work"),
              "--java-option=-XX:TieredStopAtLevel=1"
            });
    Browser page = new Browser(live, SERVER, in(far));
    try {
      live.until(
          "the link", () -> live.log("near").contains("Dashboard: https://" + SERVER + ":7462/#"));
      String site = "https://" + SERVER + ":7462/#";
      String link = site + PoolDirectory.open(pool).token();
      assertThat(page.open(link.replace("https:", "http:"))).startsWith("net::ERR_");
      assertThat(page.open(link)).isEqualTo("net::ERR_CERT_AUTHORITY_INVALID");
      live.until(
          "the browser's warning",
          () ->
              page.value("document.querySelector('#proceed-link').click(); 'accepted'")
                  .equals("accepted"));
      page.await("#nodes", "idle");
      page.type("hosts", "far", "processors", 0);
      page.awaitCell("hosts", "far", "Gives", "0 of 1");

      LivePool.kill(live.process("near"));
      page.await("#trouble", "does not answer");
      // As 'pool revoke' does, which would look for the server outside the namespaces.
      PoolDirectory.open(pool).revoke("desk");
      live.start("near", in(near), server);
      // It could not read this answer if the certificate that it accepted had changed.
      page.await("#trouble", "ends all earlier links");
      assertThat(host.waitFor()).isEqualTo(2);
      assertThat(live.log("far")).contains("has been revoked");
      page.open(site + PoolDirectory.open(pool).token());
      page.awaitCell("hosts", "far", "Gives", "offline");
    } finally {
      page.close();
      Stream.of(host, live.process("near"), far, near).forEach(LivePool::kill);
    }
  }
}
