package org.stoneley.cli;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.pool.internal.host.Host;
import org.stoneley.pool.internal.identity.Credential;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "host",
    description =
        "Lends this machine to a pool, until it is stopped. The pool's members can then run code here.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PoolHostCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PoolPlace pool;

  @Option(
      names = "--processors",
      paramLabel = "N",
      description = "The most nodes that it runs, whatever its policy. Default: one on each core.")
  @Nullable Integer processors;

  @Mixin HostFlags flags;

  @Override
  public Integer call() throws InterruptedException {
    try (Host host =
        flags.host(
            Credential.read(pool.path()),
            processors,
            flags.name == null ? machineName() : "",
            spec.commandLine().getErr())) {
      Runtime.getRuntime().addShutdownHook(new Thread(host::close));
      host.serve();
    }
    return Main.DONE;
  }

  static String machineName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      throw new BadInputException(
          "This machine's name cannot be found (" + e.getMessage() + "). Give the host a name.", e);
    }
  }
}
