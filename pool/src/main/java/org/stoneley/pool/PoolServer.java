package org.stoneley.pool;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Options;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.internal.server.Server;
import org.stoneley.pool.status.PoolStatus;

/**
 * A pool's server and dashboard. It is immutable: each setter returns a new one.
 *
 * <pre>{@code
 * PoolHost own = PoolHost.of(directory).name("local").processors(2);
 * try (PoolService server = PoolServer.of(directory).local(own).onLink(System.out::println).open()) {
 *   server.serve();
 * }
 * }</pre>
 */
public final class PoolServer {
  private static final class Chosen extends Options<Chosen> {
    @Nullable PoolHost local;
    Consumer<PoolStatus.Event> onEvent = _ -> {};
    Consumer<String> onLink = _ -> {};
    Listener listener = Listener.LOG;
  }

  private final Path directory;
  private final Chosen chosen;

  private PoolServer(Path directory, Chosen chosen) {
    this.directory = directory;
    this.chosen = chosen;
  }

  /** The server of the pool that {@link PoolOwner#init} has made in a directory. */
  public static PoolServer of(Path directory) {
    return new PoolServer(directory, new Chosen());
  }

  /** Also runs a host in this process, for as long as the server. */
  public PoolServer local(PoolHost host) {
    return with(copy -> copy.local = host);
  }

  /** Is given the lines of the pool's log as they come, from any thread. */
  public PoolServer onEvent(Consumer<PoolStatus.Event> events) {
    return with(copy -> copy.onEvent = events);
  }

  /** Is given the dashboard's link once the server is up, and again if it changes. */
  public PoolServer onLink(Consumer<String> links) {
    return with(copy -> copy.onLink = links);
  }

  /** Who hears, from any thread, if the local host fails. The default is {@link Listener#LOG}. */
  public PoolServer listener(Listener listener) {
    return with(copy -> copy.listener = listener);
  }

  /**
   * Opens the database and the ports. Nodes are shared out while it serves.
   *
   * @throws IllegalArgumentException if the directory, the address or a port cannot be used
   */
  public PoolService open() {
    PoolDirectory pool = PoolDirectory.open(directory);
    Optional<PoolService> host = Optional.ofNullable(chosen.local).map(PoolHost::open);
    Server server = new Server(pool, chosen.onEvent, chosen.onLink);
    return new RunningService(
        () -> {
          host.ifPresent(own -> Thread.ofPlatform().daemon().name("host").start(() -> serve(own)));
          server.serve();
        },
        () -> {
          host.ifPresent(PoolService::close);
          server.close();
        });
  }

  private void serve(PoolService host) {
    try (host) {
      host.serve();
    } catch (Refusal | InterruptedException e) {
      chosen.listener.failure("the local host has ended. " + e.getMessage());
    }
  }

  private PoolServer with(Consumer<Chosen> change) {
    return new PoolServer(directory, chosen.with(change));
  }
}
