package org.stoneley.pool;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Options;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.ExecutorFailure;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.control.Control;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.internal.identity.PoolSettings;

/**
 * What only the holder of a pool's directory can do: make the pool, and issue and revoke its
 * members' credentials. It is immutable: each setter returns a new one.
 *
 * <pre>{@code
 * PoolOwner owner = PoolOwner.of(Path.of("pool"));
 * owner.address("head.example.org").init();
 * owner.issue("ada", Path.of("ada.credential"));
 * }</pre>
 *
 * <p>What is refused is thrown as an {@link IllegalArgumentException} or a {@link
 * BadInputException}.
 */
public final class PoolOwner {
  private static final class Chosen extends Options<Chosen> {
    String address = PoolSettings.DEFAULT.address();
    int port = PoolSettings.DEFAULT.port();
    int failureTimeout = PoolSettings.DEFAULT.failureTimeout();
    boolean force;
    Listener listener = Listener.LOG;
  }

  private final Path directory;
  private final Chosen chosen;

  private PoolOwner(Path directory, Chosen chosen) {
    this.directory = directory;
    this.chosen = chosen;
  }

  /** The owner of the pool that is, or is to be, in a directory. */
  public static PoolOwner of(Path directory) {
    return new PoolOwner(directory, new Chosen());
  }

  /**
   * For {@link #init}: the name or number by which others reach the server. The default is
   * loopback.
   */
  public PoolOwner address(String host) {
    return with(copy -> copy.address = host);
  }

  /** For {@link #init}: the first of the server's ports. The default is 7460. */
  public PoolOwner port(int first) {
    return with(copy -> copy.port = first);
  }

  /** For {@link #init}: the silence after which a member is taken for dead. The default is 20. */
  public PoolOwner failureTimeout(int seconds) {
    return with(copy -> copy.failureTimeout = seconds);
  }

  /**
   * Whether {@link #issue} may replace a file, and {@link #revoke} take a name that is not on
   * record.
   */
  public PoolOwner force(boolean force) {
    return with(copy -> copy.force = force);
  }

  /** Who hears how a revocation goes. By default warnings go to {@link Listener#LOG}. */
  public PoolOwner listener(Listener listener) {
    return with(copy -> copy.listener = listener);
  }

  /** Makes the pool's certificates and settings. The directory must be new or empty. */
  public void init() {
    PoolDirectory.create(
        directory, new PoolSettings(chosen.address, chosen.port, chosen.failureTimeout));
  }

  /** Writes a credential for a person or a machine. Whoever has it can run code on the hosts. */
  public void issue(String name, Path output) {
    Credential credential = PoolDirectory.open(directory).issue(name);
    if (Files.exists(output) && !chosen.force) {
      throw new BadInputException(
          output + " exists already. Choose another `output`, or replace it with `force`.");
    }
    credential.write(output);
  }

  /** The names on the pool's record, with the owner's own. */
  public SortedSet<String> members() {
    PoolDirectory pool = PoolDirectory.open(directory);
    SortedSet<String> known = new TreeSet<>(pool.roster().names());
    known.add(pool.owner().member().name());
    return known;
  }

  /**
   * Revokes a member's credentials, and has the server end its hosts and applications at once.
   *
   * @return the dashboard's new link, or nothing if the server is away. It acts when it is back
   * @throws ExecutorFailure if the server runs and has not taken the revocation in
   */
  public Optional<String> revoke(String name) {
    PoolDirectory pool = PoolDirectory.open(directory);
    // A slip of the keyboard must not pass for a revocation.
    if (!members().contains(name) && !chosen.force) {
      throw new BadInputException(
          "The pool has no member '%s' on record. It has %s. For a credential from an earlier release that has not connected since, give `force`."
              .formatted(name, String.join(", ", members())));
    }
    boolean own = name.equals(pool.owner().member().name());
    pool.revoke(name);
    chosen.listener.notice(
        "The credentials of " + name + " are revoked, and the dashboard's links with them.");
    if (own) {
      chosen.listener.notice(
          "The pool's directory has a new credential. If the server has a `local` host, start it again.");
    }
    try {
      var _ = new Control(Credential.read(directory)).revocations();
      PoolSettings settings = pool.settings();
      return Optional.of(
          settings.dashboardLink(InetAddress.getByName(settings.address()), pool.token()));
    } catch (PoolFailure | UnknownHostException _) {
      chosen.listener.warning(
          "the server does not answer. Hosts and applications will learn of this as soon as it is back.");
      return Optional.empty();
    } catch (Refusal e) {
      throw new PoolFailure(
          "the running server has not taken this in, so start it again. " + e.getMessage(), e);
    }
  }

  private PoolOwner with(Consumer<Chosen> change) {
    return new PoolOwner(directory, chosen.with(change));
  }
}
