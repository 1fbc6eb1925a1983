package org.stoneley.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.pool.internal.control.Change;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.internal.identity.PoolSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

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
    String address = PoolSettings.DEFAULT.address();

    @Option(
        names = "--port",
        paramLabel = "N",
        description = "The first of its ports. Default: 7460.")
    int port = PoolSettings.DEFAULT.port();

    @Option(
        names = "--failure-timeout",
        paramLabel = "S",
        description = "Seconds of silence after which a member is taken for dead. Default: 20.")
    int timeout = PoolSettings.DEFAULT.failureTimeout();

    @Override
    public void run() {
      PoolDirectory.create(directory, new PoolSettings(address, port, timeout));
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
      Credential credential = PoolDirectory.open(pool.path()).issue(name);
      Path file = out == null ? Path.of(name + ".credential") : out;
      if (Files.exists(file) && !force) {
        throw new BadInputException(
            file + " exists already. Choose another --out, or replace it with --force.");
      }
      credential.write(file);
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
          .println(pool.control().change(new Change.OfApplication(id, priority, nodes, stop)));
    }
  }
}
