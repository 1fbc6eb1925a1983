package org.stoneley.pool.internal.grid;

import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteException;
import org.apache.ignite.IgniteState;
import org.apache.ignite.Ignition;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.lang.IgniteCallable;
import org.apache.ignite.lang.IgniteFuture;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.Member;
import org.stoneley.pool.internal.identity.PeerTrust;
import org.stoneley.pool.internal.identity.Revocations;

/**
 * This process's member of the Ignite cluster. The pool's server is the one Ignite server, and
 * nodes and applications are its clients. They talk to each other directly, and rejoin by
 * themselves.
 */
public final class IgniteMember implements AutoCloseable {
  private static final String NODE = "stoneley.node";
  private static final String MEMBER = "stoneley.member";
  private static final String GENERATION = "stoneley.generation";

  /** How this process answers, if it is a node. */
  private static volatile @Nullable UnaryOperator<byte[]> answers;

  private final Ignite ignite;
  private final PeerTrust trust;

  /** Ignite cannot serialise records, so requests and replies cross as bytes. */
  private static final class Call implements IgniteCallable<byte[]> {
    private static final long serialVersionUID = 1;
    private final byte[] request;

    Call(byte[] request) {
      this.request = request;
    }

    @Override
    public byte[] call() {
      return Objects.requireNonNull(answers).apply(request);
    }
  }

  private IgniteMember(
      IgniteConfiguration configuration, Credential credential, Revocations revoked, String node) {
    trust = new PeerTrust(credential, revoked);
    SSLContext tls = credential.tls(trust);
    Member member = credential.member();
    configuration
        .setSslContextFactory(() -> tls)
        .setUserAttributes(
            Map.of(NODE, node, MEMBER, member.name(), GENERATION, member.generation()));
    try {
      ignite = Ignition.start(configuration);
    } catch (IgniteException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new PoolFailure("Ignite could not start: " + cause.getMessage(), e);
    }
  }

  public static IgniteMember server(
      Credential credential, Revocations revoked, InetAddress address, Path scratch) {
    return new IgniteMember(
        Configurations.member(credential, address, scratch), credential, revoked, "");
  }

  public static IgniteMember application(Credential credential, Revocations revoked, Path scratch) {
    return new IgniteMember(Configurations.client(credential, scratch), credential, revoked, "");
  }

  public static IgniteMember node(
      Credential credential,
      Revocations revoked,
      Path scratch,
      String id,
      UnaryOperator<byte[]> answer) {
    answers = answer;
    return new IgniteMember(Configurations.client(credential, scratch), credential, revoked, id);
  }

  /** Closes this process's connections to revoked members, and takes no more from them. */
  public void revoke(Revocations revoked) {
    trust.revoke(revoked);
  }

  /**
   * For the server, after {@link #revoke}: drops revoked members from the cluster without waiting
   * for the failure timeout. One that has lied about its name is cut off too, and lasts until then.
   */
  public void expel(Revocations revoked) {
    for (ClusterNode process : ignite.cluster().forClients().nodes()) {
      if (process.attribute(MEMBER) instanceof String name
          && process.attribute(GENERATION) instanceof Integer generation
          && revoked.cover(new Member(name, generation))) {
        ignite.configuration().getDiscoverySpi().failNode(process.id(), null);
      }
    }
  }

  /** The ids of the nodes that Ignite takes to be alive. */
  public Set<String> nodes() {
    return ignite.cluster().nodes().stream()
        .<String>map(node -> node.attribute(NODE))
        .filter(id -> id != null && !id.isEmpty())
        .collect(Collectors.toSet());
  }

  public boolean isRunning() {
    return Ignition.state(ignite.name()) == IgniteState.STARTED;
  }

  public boolean isConnected() {
    // There is no such future until it has first been cut off.
    return isRunning()
        && Optional.ofNullable(ignite.cluster().clientReconnectFuture())
            .map(IgniteFuture::isDone)
            .orElse(true);
  }

  /**
   * Asks a node, and waits.
   *
   * @return nothing if the request or its reply was lost on the way
   * @throws InterruptedException after interrupting the node's thread that answers
   */
  public Optional<byte[]> ask(String node, byte[] request) throws InterruptedException {
    CompletableFuture<byte[]> reply = new CompletableFuture<>();
    IgniteFuture<byte[]> call = null;
    try {
      ClusterNode target = ignite.cluster().forAttribute(NODE, node).node();
      if (target == null) {
        return Optional.empty();
      }
      call =
          ignite
              .compute(ignite.cluster().forNode(target))
              .withNoFailover()
              .callAsync(new Call(request));
      call.listen(ended -> reply.completeAsync(ended::get, Runnable::run));
      return Optional.of(reply.get());
    } catch (ExecutionException | IgniteException | IllegalStateException _) {
      return Optional.empty();
    } finally {
      if (call != null && !call.isDone()) {
        // It sends a message, and so may block on a frozen node.
        Thread.startVirtualThread(cancelling(call));
      }
    }
  }

  private static Runnable cancelling(IgniteFuture<byte[]> call) {
    return () -> {
      try {
        call.cancel();
      } catch (IgniteException | IllegalStateException _) {
        // The node then sees its caller leave.
      }
    };
  }

  @Override
  public void close() {
    Ignition.stop(ignite.name(), true);
  }
}
