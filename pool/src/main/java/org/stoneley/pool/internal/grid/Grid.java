package org.stoneley.pool.internal.grid;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteException;
import org.apache.ignite.IgniteState;
import org.apache.ignite.Ignition;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.configuration.DataRegionConfiguration;
import org.apache.ignite.configuration.DataStorageConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.failure.StopNodeFailureHandler;
import org.apache.ignite.lang.IgniteCallable;
import org.apache.ignite.lang.IgniteFuture;
import org.apache.ignite.logger.NullLogger;
import org.apache.ignite.plugin.segmentation.SegmentationPolicy;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.Settings;

/**
 * This process's member of the Ignite cluster. The pool's server is the one Ignite server, and
 * nodes and applications are its clients. They talk to each other directly, and rejoin by
 * themselves.
 */
public final class Grid implements AutoCloseable {
  private static final String NODE = "stoneley.node";

  /** How this process answers, if it is a node. */
  private static volatile @Nullable UnaryOperator<byte[]> answers;

  private final Ignite ignite;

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

  private Grid(IgniteConfiguration configuration) {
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

  public static Grid server(Credential credential, InetAddress address, Path scratch) {
    return new Grid(configuration(credential, address, scratch));
  }

  public static Grid application(Credential credential, Path scratch) {
    return new Grid(client(credential, scratch));
  }

  public static Grid node(
      Credential credential, Path scratch, String id, UnaryOperator<byte[]> answer) {
    answers = answer;
    return new Grid(client(credential, scratch).setUserAttributes(Map.of(NODE, id)));
  }

  /** The ids of the nodes that Ignite takes to be alive. */
  public Set<String> nodes() {
    return ignite.cluster().nodes().stream()
        .<String>map(node -> node.attribute(NODE))
        .filter(Objects::nonNull)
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

  private static IgniteConfiguration client(Credential credential, Path scratch) {
    Settings settings = credential.settings();
    // The interface that leads to the server. Connecting a datagram socket sends nothing.
    try (DatagramSocket probe = new DatagramSocket()) {
      InetAddress server = InetAddress.getByName(settings.address());
      probe.connect(server, settings.port());
      return configuration(
              credential, server.isLoopbackAddress() ? server : probe.getLocalAddress(), scratch)
          .setClientMode(true);
    } catch (IOException e) {
      throw new PoolFailure("There is no route to " + settings.address() + ": " + e, e);
    }
  }

  private static IgniteConfiguration configuration(
      Credential credential, InetAddress local, Path scratch) {
    Jvm.requireFlags();
    Compilers.spareMessaging(scratch);
    for (String off :
        List.of("UPDATE_NOTIFIER", "QUIET", "DUMP_THREADS_ON_FAILURE", "DIAGNOSTIC_ENABLED")) {
      System.setProperty("IGNITE_" + off, "false");
    }
    for (String on :
        List.of(
            "NO_ASCII",
            "NO_SHUTDOWN_HOOK",
            "MBEANS_DISABLED",
            "PERFORMANCE_SUGGESTIONS_DISABLED")) {
      System.setProperty("IGNITE_" + on, "true");
    }
    Settings settings = credential.settings();
    long timeout = 1000L * settings.failureTimeout();
    TcpDiscoverySpi discovery =
        new TcpDiscoverySpi()
            .setIpFinder(
                new TcpDiscoveryVmIpFinder()
                    .setAddresses(List.of(settings.at(settings.discoveryPort()))))
            .setLocalPort(settings.discoveryPort())
            .setLocalPortRange(0)
            .setReconnectDelay(500);
    TcpCommunicationSpi communication =
        new TcpCommunicationSpi()
            .setLocalPort(settings.firstTaskPort())
            .setLocalPortRange(Settings.TASK_PORTS - 1)
            // By default a handshake is cut off after half a second and begun anew, and a busy
            // machine may never finish one.
            .setConnectTimeout(timeout)
            .setReconnectCount(2)
            .setSocketWriteTimeout(timeout)
            .setSelectorsCount(1);
    return new IgniteConfiguration()
        .setIgniteInstanceName("stoneley-" + UUID.randomUUID())
        .setWorkDirectory(scratch.toAbsolutePath().toString())
        .setLocalHost(local.getHostAddress())
        .setSslContextFactory(credential::tls)
        .setDiscoverySpi(discovery)
        .setCommunicationSpi(communication)
        .setConnectorConfiguration(null)
        .setClientConnectorConfiguration(null)
        // Or every member would be sent this process's environment, secrets and all.
        .setIncludeProperties()
        .setFailureDetectionTimeout(timeout)
        .setClientFailureDetectionTimeout(timeout)
        .setMetricsUpdateFrequency(Math.min(2000, timeout / 5))
        .setMetricsLogFrequency(0)
        // The defaults would end the user's process.
        .setFailureHandler(new StopNodeFailureHandler())
        .setSegmentationPolicy(SegmentationPolicy.STOP)
        .setGridLogger(new NullLogger())
        .setStripedPoolSize(1)
        .setDataStreamerThreadPoolSize(1)
        .setPublicThreadPoolSize(8)
        .setDataStorageConfiguration(
            new DataStorageConfiguration()
                .setDefaultDataRegionConfiguration(
                    new DataRegionConfiguration().setMaxSize(32 << 20).setInitialSize(32 << 20)));
  }
}
