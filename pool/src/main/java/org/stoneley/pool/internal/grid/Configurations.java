package org.stoneley.pool.internal.grid;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.ignite.configuration.DataRegionConfiguration;
import org.apache.ignite.configuration.DataStorageConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.failure.StopNodeFailureHandler;
import org.apache.ignite.logger.NullLogger;
import org.apache.ignite.plugin.segmentation.SegmentationPolicy;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;
import org.apache.ignite.spi.loadbalancing.weightedrandom.WeightedRandomLoadBalancingSpi;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.PoolSettings;

/**
 * Configures Apache Ignite, which carries a pool's tasks, to know only the pool's server, to demand
 * TLS, and to stay small and quiet.
 */
final class Configurations {
  private Configurations() {}

  static IgniteConfiguration client(Credential credential, Path scratch) {
    PoolSettings settings = credential.settings();
    // The interface that leads to the server. Connecting a datagram socket sends nothing.
    try (DatagramSocket probe = new DatagramSocket()) {
      InetAddress server = InetAddress.getByName(settings.address());
      probe.connect(server, settings.port());
      return member(
              credential, server.isLoopbackAddress() ? server : probe.getLocalAddress(), scratch)
          .setClientMode(true);
    } catch (IOException e) {
      throw new PoolFailure("There is no route to " + settings.address() + ": " + e, e);
    }
  }

  static IgniteConfiguration member(Credential credential, InetAddress local, Path scratch) {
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
    PoolSettings settings = credential.settings();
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
            .setLocalPortRange(PoolSettings.TASK_PORTS - 1)
            // By default a handshake is cut off after half a second and begun anew, and a busy
            // machine may never finish one.
            .setConnectTimeout(timeout)
            .setMaxConnectTimeout(timeout)
            .setReconnectCount(1)
            .setSocketWriteTimeout(timeout)
            .setSelectorsCount(1);
    return new IgniteConfiguration()
        .setIgniteInstanceName("stoneley-" + UUID.randomUUID())
        .setWorkDirectory(scratch.toAbsolutePath().toString())
        .setLocalHost(local.getHostAddress())
        .setDiscoverySpi(discovery)
        .setCommunicationSpi(communication)
        // Each call names its node. The default keeps a list of its own, which after a restart of
        // the server lacks the nodes that rejoined first, and refuses to call them.
        .setLoadBalancingSpi(new WeightedRandomLoadBalancingSpi())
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
