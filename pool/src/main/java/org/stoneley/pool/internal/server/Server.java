package org.stoneley.pool.internal.server;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.control.ApplicationReport;
import org.stoneley.pool.internal.control.Change;
import org.stoneley.pool.internal.control.Control;
import org.stoneley.pool.internal.control.HostReport;
import org.stoneley.pool.internal.grid.IgniteMember;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.Member;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.internal.identity.PoolSettings;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.status.PoolStatus;

/** A pool's server, with its database, its three ports and its clock. */
public final class Server implements AutoCloseable {
  private static final long TICK_MILLIS = 100;

  /** The roster and the token are read this often, in case word of a change did not arrive. */
  private static final int TICKS_A_READING = 10;

  private final Deque<Runnable> undo = new ArrayDeque<>();
  private final PoolSettings settings;
  private final ServerState state;
  private final IgniteMember igniteMember;
  private final PoolDirectory pool;
  private final InetAddress address;
  private final Tokens tokens;
  private final Consumer<String> links;
  private final Set<String> enrolled = ConcurrentHashMap.newKeySet();
  private String shownToken = "";
  private String lastTrouble = "";
  private volatile boolean closed;

  /**
   * Starts a server.
   *
   * @param links is given the dashboard's link once the server is up, and again if its token
   *     changes
   */
  public Server(PoolDirectory pool, Consumer<PoolStatus.Event> echo, Consumer<String> links) {
    this.pool = pool;
    this.links = links;
    settings = pool.settings();
    try {
      address = InetAddress.getByName(settings.address());
      // Debian gives a machine's own name the address 127.0.1.1.
      if (address.isLoopbackAddress() && !settings.address().matches("localhost|[0-9.]+|.*:.*")) {
        throw new Refusal(
            "The name '%s' means %s here, which other machines cannot reach. Set the server's number as the address in %s."
                .formatted(
                    settings.address(),
                    address.getHostAddress(),
                    pool.path().resolve(PoolDirectory.SETTINGS)));
      }
      tokens = new Tokens(pool.token());
      state =
          new ServerState(
              new Store(pool.path(), Store.MIGRATIONS),
              tokens,
              settings.failureTimeout(),
              InstantSource.system(),
              echo);
      undo.push(state::close);
      Revocations revoked = state.revoke(pool.roster().revocations());
      enrolled.addAll(pool.roster().names());
      Credential credential = pool.server();
      // On loopback nobody can listen in, and a browser is spared an unknown certificate.
      SSLContext browsers = address.isLoopbackAddress() ? null : credential.tls();
      undo.push(
          new Web(
                  new InetSocketAddress(address, settings.dashboardPort()),
                  browsers,
                  false,
                  new Dashboard(state, tokens))
              ::close);

      Web.requireFree(new InetSocketAddress(address, settings.discoveryPort()));
      Path scratch = pool.path().resolve("ignite");
      Disk.discard(scratch);
      igniteMember = IgniteMember.server(credential, revoked, address, scratch);
      undo.push(igniteMember::close);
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

  /** Runs the pool until it is closed. */
  public void serve() throws InterruptedException {
    for (long last = System.nanoTime(), tick = 0; ; tick++) {
      Thread.sleep(TICK_MILLIS);
      long now = System.nanoTime();
      synchronized (this) {
        if (closed) {
          return;
        }
        if (!igniteMember.isRunning()) {
          throw new PoolFailure(
              "Ignite has stopped. Start the server again: hosts and applications will wait for it.");
        }
        if (tick % TICKS_A_READING == 0) {
          reportTrouble(this::enforce);
        }
        state.tick(1e-9 * (now - last), igniteMember.nodes());
      }
      last = now;
    }
  }

  /** Shuts out those whom the roster says are revoked, and the links of an earlier token. */
  private synchronized Revocations enforce() {
    Revocations revoked = state.revoke(pool.roster().revocations());
    igniteMember.revoke(revoked);
    igniteMember.expel(revoked);
    String token = pool.token();
    if (!token.equals(shownToken)) {
      // It may have changed after the roster was read. No revoked member may see its embed links.
      var _ = state.revoke(pool.roster().revocations());
      tokens.replace(token);
      shownToken = token;
      links.accept(settings.dashboardLink(address, token));
    }
    return revoked;
  }

  /** A file that cannot be used leaves the pool running, with the revocations that it had. */
  private synchronized void reportTrouble(Supplier<?> action) {
    try {
      var _ = action.get();
    } catch (Refusal | PoolFailure | UncheckedIOException e) {
      String trouble = String.valueOf(e.getMessage());
      if (!trouble.equals(lastTrouble)) {
        state.error(trouble);
      }
      lastTrouble = trouble;
    }
  }

  private Object answer(HttpExchange exchange) throws IOException {
    Member member = Member.of(((HttpsExchange) exchange).getSSLSession());
    if (enrolled.add(member.name())) {
      // Its credential may be older than the roster.
      reportTrouble(() -> pool.roster().enrol(member.name()));
    }
    String route = exchange.getRequestURI().getPath();
    byte[] body = Web.body(exchange);
    if (route.equals(Control.PREFIX + "revocations")) {
      Revocations revoked = enforce();
      return state.answer(member, () -> revoked);
    }
    return state.answer(member, () -> answer(member, route, body));
  }

  private Object answer(Member member, String route, byte[] body) {
    return switch (route) {
      case Control.PREFIX + "hello" -> settings;
      case Control.PREFIX + "status" -> state.status();
      case Control.PREFIX + "host" -> state.hear(Web.parse(body, HostReport.class), member);
      case Control.PREFIX + "report" ->
          state.hear(Web.parse(body, ApplicationReport.class), member);
      case Control.PREFIX + "application" ->
          state.change(Web.parse(body, Change.OfApplication.class), member.name());
      case Control.PREFIX + "policy" ->
          state.change(Web.parse(body, Change.OfPolicy.class), member.name());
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
