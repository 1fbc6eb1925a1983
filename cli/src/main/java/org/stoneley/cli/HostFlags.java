package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.pool.PoolHost;
import picocli.CommandLine.Option;

/**
 * The flags of {@code pool host} and {@code pool server} that say how this machine runs its nodes.
 */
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
  @Nullable Path work;

  @Option(
      names = "--java-option",
      paramLabel = "OPTION",
      description = "Goes to each node's Java. It can be repeated.")
  List<String> javaOptions = new ArrayList<>();

  PoolHost applyTo(PoolHost plain, PrintWriter err) {
    PoolHost host =
        plain
            .javaOptions(javaOptions)
            .listener(
                new Listener() {
                  @Override
                  public void notice(String message) {
                    Show.lines(err, message);
                  }
                });
    host = name == null ? host : host.name(name);
    host = memory == null ? host : host.nodeMemory(memory);
    host = zone == null ? host : host.zone(zone);
    return work == null ? host : host.work(work);
  }
}
