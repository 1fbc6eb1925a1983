package org.stoneley.cli;

import java.io.PrintWriter;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.host.Host;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.internal.server.Server;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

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
    PoolDirectory directory = PoolDirectory.open(pool.path());
    Optional<Host> host =
        Optional.ofNullable(local).map(nodes -> flags.host(directory.owner(), nodes, "local", err));
    Server server =
        new Server(
            directory,
            event -> PoolStatusCommand.print(err, event),
            link -> spec.commandLine().getOut().println("Dashboard: " + link));
    Runnable stop =
        () -> {
          host.ifPresent(Host::close);
          server.close();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
    try {

      host.ifPresent(own -> Thread.ofPlatform().daemon().name("host").start(() -> serve(own, err)));
      server.serve();
    } finally {
      stop.run();
    }
    return Main.DONE;
  }

  private static void serve(Host host, PrintWriter err) {
    try (host) {
      host.serve();
    } catch (Refusal | InterruptedException e) {
      err.println("error: the local host has ended. " + Show.plain(String.valueOf(e.getMessage())));
    }
  }
}
