package org.stoneley.cli;

import java.util.concurrent.Callable;
import org.stoneley.pool.PoolOwner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command {@code stoneley pool revoke}, which revokes a member's credentials. */
@Command(
    name = "revoke",
    description =
        "Revokes a member's credentials, and ends its hosts and applications at once. The dashboard gets a new link.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PoolRevokeCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PoolPlace pool;

  @Parameters(paramLabel = "NAME", description = "The name that they were issued to.")
  String name;

  @Option(names = "--force", description = "Revokes a name that is not on the pool's record.")
  boolean force;

  @Override
  public Integer call() {
    PoolOwner.of(pool.path())
        .force(force)
        .listener(new ConsoleListener(spec.commandLine().getErr()))
        .revoke(name)
        .ifPresent(link -> spec.commandLine().getOut().println("Dashboard: " + link));
    return Main.DONE;
  }
}
