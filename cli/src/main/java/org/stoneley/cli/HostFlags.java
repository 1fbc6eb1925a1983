package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.gpu.DiskCache;
import org.stoneley.pool.internal.host.Hardware;
import org.stoneley.pool.internal.host.Host;
import org.stoneley.pool.internal.identity.Credential;
import picocli.CommandLine.Option;

/** How a host runs its nodes. */
final class HostFlags {
  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The host's name in the pool. Default: the machine's.")
  @Nullable String name;

  @Option(
      names = "--node-memory",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "Each node's heap, as in 4GB. Default: 3/4 of the memory, over the processors.")
  @Nullable Long memory;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The time zone of its policy, as in Europe/Oslo. Default: the machine's.")
  @Nullable ZoneId zone;

  @Option(
      names = "--work",
      paramLabel = "DIR",
      description = "For applications' jars and nodes' files. Default: Stoneley's cache.")
  Path work = DiskCache.standard(System.getenv()).folder();

  @Option(
      names = "--java-option",
      paramLabel = "OPTION",
      description = "Goes to each node's Java. It can be repeated.")
  List<String> javaOptions = new ArrayList<>();

  Host host(
      Credential credential, @Nullable Integer processors, String defaultName, PrintWriter err) {
    return new Host(
        credential,
        new Host.Setup(
            name == null ? defaultName : name,
            Hardware.describe(processors, memory, zone),
            work,
            javaOptions),
        text -> text.lines().map(Show::plain).forEach(err::println));
  }
}
