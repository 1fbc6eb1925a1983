package org.stoneley.cli;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.imaging.ImagingCase;
import org.stoneley.imaging.Migration;
import org.stoneley.imaging.MigrationResult;
import org.stoneley.plot.Plot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code stoneley rtm}: reverse-time migration. */
@Command(
    name = "rtm",
    description =
        "Migrates recorded shots into an image of reflectors. Flags override the case's [migration] table.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RtmCommand implements Callable<Integer> {
  @Mixin ImagingFlags flags;

  @Option(
      names = "--max-frequency",
      paramLabel = "HZ",
      description = "The band's upper edge. Default: that of the data.")
  @Nullable Double maxFrequency;

  @Option(
      names = "--iterations",
      paramLabel = "N",
      description = "Of least-squares migration. Default: 0.")
  @Nullable Integer iterations;

  @Override
  public Integer call() {
    ImagingCase subject = flags.read();
    Migration migration = Migration.of(subject).illustrator(Plot::saveAll);
    migration = maxFrequency == null ? migration : migration.maxFrequency(maxFrequency);
    migration = iterations == null ? migration : migration.iterations(iterations);
    return flags.run(subject, migration, MigrationResult::describe);
  }
}
