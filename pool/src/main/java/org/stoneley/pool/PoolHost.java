package org.stoneley.pool;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Options;
import org.stoneley.compute.internal.gpu.DiskCache;
import org.stoneley.formats.BadInputException;
import org.stoneley.pool.internal.host.Hardware;
import org.stoneley.pool.internal.host.Host;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.status.Machine;

/**
 * Lends this machine to a pool, whose members can then run code here. It is immutable: each setter
 * returns a new one.
 *
 * <pre>{@code
 * try (PoolService host = PoolHost.of(Path.of("lab.credential")).processors(4).open()) {
 *   host.serve();
 * }
 * }</pre>
 */
public final class PoolHost {
  private static final class Chosen extends Options<Chosen> {
    @Nullable String name;
    @Nullable Integer processors;
    @Nullable Long nodeMemory;
    @Nullable ZoneId zone;
    Path work = DiskCache.standard(System.getenv()).folder();
    List<String> javaOptions = List.of();
    Listener listener = Listener.SILENT;
  }

  private final Path pool;
  private final Chosen chosen;

  private PoolHost(Path pool, Chosen chosen) {
    this.pool = pool;
    this.chosen = chosen;
  }

  /** Takes the pool's directory, or a credential issued from it. */
  public static PoolHost of(Path pool) {
    return new PoolHost(pool, new Chosen());
  }

  /** The name that a host on this machine has by default. */
  public static String machineName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      throw new BadInputException(
          "This machine's name cannot be found (" + e.getMessage() + "). Give the host a name.", e);
    }
  }

  /** The host's name in the pool. */
  public PoolHost name(String name) {
    return with(copy -> copy.name = name);
  }

  /** The most nodes that it runs, whatever its policy. The default is one on each core. */
  public PoolHost processors(int most) {
    return with(copy -> copy.processors = most);
  }

  /** Each node's heap. The default is 3/4 of the memory, over the processors. */
  public PoolHost nodeMemory(long bytes) {
    return with(copy -> copy.nodeMemory = bytes);
  }

  /** The time zone of its policy. The default is the machine's. */
  public PoolHost zone(ZoneId zone) {
    return with(copy -> copy.zone = zone);
  }

  /** The folder for applications' jars and nodes' files. The default is Stoneley's cache. */
  public PoolHost work(Path folder) {
    return with(copy -> copy.work = folder);
  }

  /** Options for each node's Java. */
  public PoolHost javaOptions(List<String> options) {
    return with(copy -> copy.javaOptions = List.copyOf(options));
  }

  /** Who hears, as notices and from any thread, of the host joining and of its nodes ending. */
  public PoolHost listener(Listener listener) {
    return with(copy -> copy.listener = listener);
  }

  /** Measures this machine. The host joins the pool when it serves. */
  public PoolService open() {
    Credential credential = Credential.read(pool);
    String name = chosen.name == null ? machineName() : chosen.name;
    Machine machine = Hardware.describe(chosen.processors, chosen.nodeMemory, chosen.zone);
    Host host =
        new Host(
            credential,
            new Host.Setup(name, machine, chosen.work, chosen.javaOptions),
            chosen.listener::notice);
    return new RunningService(host::serve, host::close);
  }

  private PoolHost with(Consumer<Chosen> change) {
    return new PoolHost(pool, chosen.with(change));
  }
}
