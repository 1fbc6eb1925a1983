package org.stoneley.cli;

import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.stoneley.formats.BadInputException;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.internal.identity.PoolSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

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
    PrintWriter err = spec.commandLine().getErr();
    PoolDirectory directory = PoolDirectory.open(pool.path());
    String owner = directory.owner().member().name();
    Set<String> known = new TreeSet<>(directory.roster().names());
    known.add(owner);
    // A slip of the keyboard must not pass for a revocation.
    if (!known.contains(name) && !force) {
      throw new BadInputException(
          "The pool has no member '%s' on record. It has %s. For a credential from an earlier release that has not connected since, give --force."
              .formatted(name, String.join(", ", known)));
    }
    directory.revoke(name);
    err.println(
        "The credentials of " + name + " are revoked, and the dashboard's links with them.");
    if (name.equals(owner)) {
      err.println(
          "The pool's directory has a new credential. If the server has a --local host, start it again.");
    }
    try {
      var _ = pool.control().revocations();
      PoolSettings settings = directory.settings();
      spec.commandLine()
          .getOut()
          .println(
              "Dashboard: "
                  + settings.dashboardLink(
                      InetAddress.getByName(settings.address()), directory.token()));
    } catch (PoolFailure | UnknownHostException _) {
      err.println(
          "warning: the server does not answer. Hosts and applications will learn of this as soon as it is back.");
    } catch (Refusal e) {
      err.println(
          "error: the running server has not taken this in, so start it again. " + e.getMessage());
      return Main.FAILED;
    }
    return Main.DONE;
  }
}
