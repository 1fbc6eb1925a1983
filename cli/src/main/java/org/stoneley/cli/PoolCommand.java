package org.stoneley.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.pool.PoolOwner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command {@code stoneley pool}, whose subcommands set up and run a shared pool of nodes. */
@Command(
    name = "pool",
    description = "Runs a shared pool of nodes.",
    subcommands = {
      PoolCommand.Init.class,
      PoolCommand.Issue.class,
      PoolRevokeCommand.class,
      PoolServerCommand.class,
      PoolHostCommand.class,
      PoolStatusCommand.class,
      PoolPolicyCommand.class,
      PoolSubmitCommand.class,
      PoolCommand.Adjust.class
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PoolCommand {
  private PoolCommand() {}

  @Command(name = "init", description = "Makes a pool's certificates and settings.")
  static final class Init implements Runnable {
    @Spec CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "A new or empty directory.")
    Path directory;

    @Option(
        names = "--address",
        paramLabel = "HOST",
        description =
            "The name or number by which other machines reach the server. Default: loopback.")
    @Nullable String address;

    @Option(
        names = "--port",
        paramLabel = "N",
        description = "The first of its ports. Default: 7460.")
    @Nullable Integer port;

    @Option(
        names = "--failure-timeout",
        paramLabel = "S",
        description = "Seconds of silence after which a member is taken for dead. Default: 20.")
    @Nullable Integer timeout;

    @Override
    public void run() {
      PoolOwner owner = PoolOwner.of(directory);
      owner = address == null ? owner : owner.address(address);
      owner = port == null ? owner : owner.port(port);
      owner = timeout == null ? owner : owner.failureTimeout(timeout);
      owner.init();
      spec.commandLine()
          .getErr()
          .println("Made a pool. Start it with: stoneley pool server --pool " + directory);
    }
  }

  @Command(
      name = "issue",
      description =
          "Makes a credential for a person or a machine. Whoever has it can run code on the pool's hosts.")
  static final class Issue implements Runnable {
    @Spec CommandSpec spec;
    @Mixin PoolPlace pool;

    @Parameters(paramLabel = "NAME", description = "The member's name.")
    String name;

    @Option(names = "--out", paramLabel = "FILE", description = "Default: NAME.credential.")
    @Nullable Path out;

    @Option(names = "--force", description = "Replaces FILE.")
    boolean force;

    @Override
    public void run() {

      Path file = out == null ? Path.of(name + ".credential") : out;
      PoolOwner.of(pool.path()).force(force).issue(name, file);
      spec.commandLine()
          .getErr()
          .println("Wrote " + file + ". Hand it over in private, and give it as --pool.");
    }
  }

  @Command(
      name = "application",
      description = "Stops a running application, or changes its priority or its nodes.")
  static final class Adjust implements Runnable {
    @Spec CommandSpec spec;
    @Mixin PoolPlace pool;

    @Parameters(paramLabel = "ID", description = "As 'pool status' shows it.")
    String id;

    @Option(names = "--priority", paramLabel = "N", description = "From 1 to 100.")
    @Nullable Integer priority;

    @Option(names = "--nodes", paramLabel = "N", description = "The most nodes that it may hold.")
    @Nullable Integer nodes;

    @Option(names = "--stop", description = "Fails its tasks, and takes its nodes.")
    boolean stop;

    @Override
    public void run() {
      if (stop == (priority != null || nodes != null)) {
        throw new BadInputException("Give --priority or --nodes, or else --stop.");
      }
      spec.commandLine()
          .getErr()
          .println(stop ? pool.control().stop(id) : pool.control().adjust(id, priority, nodes));
    }
  }
}
