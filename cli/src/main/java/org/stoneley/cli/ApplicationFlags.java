package org.stoneley.cli;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.Application;
import org.stoneley.pool.Pool;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.client.Submission;
import org.stoneley.pool.internal.policy.Needs;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What an application asks of a pool. */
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
    return pool.given != null || name != null || !submission("").needs().equals(Needs.NONE);
  }

  Submission submission(String defaultName) {
    Refusal.unlessBetween("--nodes", nodes, 1, Needs.UNLIMITED);
    return new Submission(
        name == null
            ? Submission.defaultName(defaultName)
            : Refusal.unlessName("application", name),
        new Needs(priority, nodes, memory, speed, gpu));
  }

  Pool connect(String defaultName, PrintWriter err) {
    String chosen = submission(defaultName).name();
    Pool joined =
        Pool.connect(
            pool.path(),
            Application.named(chosen)
                .priority(priority)
                .mostNodes(nodes)
                .nodeMemory(memory)
                .nodeSpeed(speed)
                .gpu(gpu)
                .warnings(
                    text -> ("warning: " + text).lines().map(Show::plain).forEach(err::println)));
    err.println("In the pool as '" + chosen + "', with the id " + joined.id() + ".");
    return joined;
  }
}
