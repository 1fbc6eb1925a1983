package org.stoneley.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.pool.Pool;
import org.stoneley.pool.PoolControl;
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
        .or(Pool::named)
        .orElseThrow(
            () -> new BadInputException("Name the pool with --pool DIR, or set STONELEY_POOL."));
  }

  PoolControl control() {
    return PoolControl.of(path());
  }
}
