package org.stoneley.cli;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.PoolHost;
import org.stoneley.pool.PoolService;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code stoneley pool host}, which lends this machine to a pool. */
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
    PoolHost host = flags.applyTo(PoolHost.of(pool.path()), spec.commandLine().getErr());
    return serve((processors == null ? host : host.processors(processors)).open());
  }

  /** Serves until the program is stopped. */
  static int serve(PoolService service) throws InterruptedException {
    try (service) {
      Runtime.getRuntime().addShutdownHook(new Thread(service::close));
      service.serve();
    }
    return Main.DONE;
  }
}
