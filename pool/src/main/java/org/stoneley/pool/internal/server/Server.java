package org.stoneley.pool.internal.server;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.control.ApplicationReport;
import org.stoneley.pool.internal.control.Change;
import org.stoneley.pool.internal.control.Control;
import org.stoneley.pool.internal.control.HostReport;
import org.stoneley.pool.internal.control.Status;
import org.stoneley.pool.internal.grid.Grid;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.internal.identity.Settings;

/** A pool's server, with its database, its three ports and its clock. */
public final class Server implements AutoCloseable {
  private static final long TICK_MILLIS = 100;

  private final Deque<Runnable> undo = new ArrayDeque<>();
  private final Settings settings;
  private final Ledger ledger;
  private final Grid grid;
  private final String link;
  private volatile boolean closed;

  public Server(PoolDirectory pool, Consumer<Status.Event> echo) {
    settings = pool.settings();
    try {
      InetAddress address = InetAddress.getByName(settings.address());
      // Debian gives a machine's own name the address 127.0.1.1.
      if (address.isLoopbackAddress() && !settings.address().matches("localhost|[0-9.]+|.*:.*")) {
        throw new Refusal(
            "The name '%s' means %s here, which other machines cannot reach. Set the server's number as the address in %s."
                .formatted(
                    settings.address(),
                    address.getHostAddress(),
                    pool.path().resolve(PoolDirectory.SETTINGS)));
      }
      Tokens tokens = new Tokens(pool.token());
      ledger =
          new Ledger(
              new Store(pool.path(), Store.MIGRATIONS),
              tokens,
              settings.failureTimeout(),
              InstantSource.system(),
              echo);
      undo.push(ledger::close);
      Credential credential = pool.server();
      // On loopback nobody can listen in, and a browser is spared an unknown certificate.
      SSLContext browsers = address.isLoopbackAddress() ? null : credential.tls();
      undo.push(
          new Web(
                  new InetSocketAddress(address, settings.dashboardPort()),
                  browsers,
                  false,
                  new Dashboard(ledger, tokens))
              ::close);
      link =
          (browsers == null ? "http://" : "https://")
              + settings.at(settings.dashboardPort())
              + "/#"
              + pool.token();
      Web.requireFree(new InetSocketAddress(address, settings.discoveryPort()));
      Path scratch = pool.path().resolve("ignite");
      Disk.discard(scratch);
      grid = Grid.server(credential, address, scratch);
      undo.push(grid::close);
      undo.push(
          new Web(
                  new InetSocketAddress(address, settings.port()),
                  credential.tls(),
                  true,
                  this::answer)
              ::close);
    } catch (UnknownHostException _) {
      throw new Refusal(
          "The address '"
              + settings.address()
              + "' is not known. Set another in "
              + pool.path().resolve(PoolDirectory.SETTINGS)
              + ".");
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The dashboard's address, with its token. */
  public String link() {
    return link;
  }

  /** Runs the pool until it is closed. */
  public void serve() throws InterruptedException {
    for (long last = System.nanoTime(); ; ) {
      Thread.sleep(TICK_MILLIS);
      long now = System.nanoTime();
      synchronized (this) {
        if (closed) {
          return;
        }
        if (!grid.isRunning()) {
          throw new PoolFailure(
              "Ignite has stopped. Start the server again: hosts and applications will wait for it.");
        }
        ledger.tick(1e-9 * (now - last), grid.nodes());
      }
      last = now;
    }
  }

  private Object answer(HttpExchange exchange) throws IOException {
    String member = Credential.peer(((HttpsExchange) exchange).getSSLSession());
    return switch (exchange.getRequestURI().getPath()) {
      case Control.PREFIX + "hello" -> settings;
      case Control.PREFIX + "status" -> ledger.status();
      case Control.PREFIX + "host" -> ledger.hear(Web.body(exchange, HostReport.class));
      case Control.PREFIX + "report" ->
          ledger.hear(Web.body(exchange, ApplicationReport.class), member);
      case Control.PREFIX + "application" ->
          ledger.change(Web.body(exchange, Change.OfApplication.class), member);
      case Control.PREFIX + "policy" ->
          ledger.change(Web.body(exchange, Change.OfPolicy.class), member);
      default -> Web.Text.plain(404, "There is no such route.");
    };
  }

  @Override
  public synchronized void close() {
    closed = true;
    while (!undo.isEmpty()) {
      undo.pop().run();
    }
  }
}
