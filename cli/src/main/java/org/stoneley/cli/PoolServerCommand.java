package org.stoneley.cli;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.PoolHost;
import org.stoneley.pool.PoolServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code stoneley pool server}, which runs a pool's server and dashboard. */
@Command(name = "server", description = "Runs a pool's server and dashboard, until it is stopped.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PoolServerCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PoolPlace pool;

  @Option(
      names = "--local",
      paramLabel = "N",
      description = "Also runs a host, named local, with N nodes. The flags below are for it.")
  @Nullable Integer local;

  @Mixin HostFlags flags;

  @Override
  public Integer call() throws InterruptedException {
    PrintWriter err = spec.commandLine().getErr();
    PoolServer server =
        PoolServer.of(pool.path())
            .onEvent(event -> PoolStatusCommand.print(err, event))
            .onLink(link -> spec.commandLine().getOut().println("Dashboard: " + link))
            .listener(new ConsoleListener(err));
    if (local != null) {
      server =
          server.local(
              flags.applyTo(PoolHost.of(pool.path()).name("local").processors(local), err));
    }
    return PoolHostCommand.serve(server.open());
  }
}
