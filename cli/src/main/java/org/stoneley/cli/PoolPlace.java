package org.stoneley.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.pool.internal.client.Submission;
import org.stoneley.pool.internal.control.Control;
import org.stoneley.pool.internal.identity.Credential;
import picocli.CommandLine.Option;

/** The flag that names a pool. */
final class PoolPlace {
  @Option(
      names = "--pool",
      paramLabel = "DIR",
      description = "A pool's directory, or a credential issued from it. Default: STONELEY_POOL.")
  @Nullable Path given;

  Path path() {
    return Optional.ofNullable(given)
        .or(Submission::pool)
        .orElseThrow(() ->
            new BadInputException(
                "Name the pool with --pool DIR, or set " + Submission.POOL + "."));
  }

  Control control() {
    return new Control(Credential.read(path()));
  }
}
