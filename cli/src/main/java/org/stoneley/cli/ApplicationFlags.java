package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.pool.Application;
import org.stoneley.pool.Pool;
import org.stoneley.pool.status.Needs;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The flags with which a command joins a pool as an application: its name, its priority, and what
 * it asks of nodes.
 */
final class ApplicationFlags {
  @Mixin PoolPlace pool = new PoolPlace();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The application's name in the pool.")
  @Nullable String name;

  @Option(
      names = "--priority",
      paramLabel = "N",
      description = "Its weight in the pool, from 1 (default) to 100.")
  int priority = 1;

  @Option(names = "--nodes", paramLabel = "N", description = "The most nodes to hold.")
  int nodes = Needs.UNLIMITED;

  @Option(
      names = "--node-memory",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "Takes only nodes with this much, as in 4GB.")
  long memory;

  @Option(
      names = "--node-speed",
      paramLabel = "GFLOPS",
      description = "Takes only nodes this fast.")
  double speed;

  @Option(names = "--node-gpu", description = "Takes only nodes with a GPU.")
  boolean gpu;

  boolean areGiven() {
    return pool.given != null
        || name != null
        || !new Needs(priority, mostNodes(), memory, speed, gpu).equals(Needs.NONE);
  }

  private int mostNodes() {
    if (nodes < 1 || nodes > Needs.UNLIMITED) {
      throw new BadInputException(
          "--nodes is %s. Give a number from 1 to %s.".formatted(nodes, Needs.UNLIMITED));
    }
    return nodes;
  }

  Application named(String defaultName) {
    return (name == null ? Application.namedAfter(defaultName) : Application.named(name))
        .mostNodes(mostNodes())
        .priority(priority)
        .nodeMemory(memory)
        .nodeSpeed(speed)
        .gpu(gpu);
  }

  /** Checks the flags now, and joins the pool when a task is due. */
  Tasks tasks(String defaultName, PrintWriter err) {
    Application application =
        named(defaultName)
            .listener(Listener.ofWarnings(text -> Show.lines(err, "warning: " + text)));
    Path path = pool.path();
    return new DeferredTasks(() -> {
      Pool joined = Pool.connect(path, application);
      err.println("In the pool as '" + application.name() + "', with the id " + joined.id() + ".");
      return joined.tasks();
    });
  }
}
