package org.stoneley.signal.internal.detect;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.stoneley.formats.internal.tracefile.DamagedRecord;

/**
 * Warns of each damaged miniSEED record once in template matching, though several stretches and
 * templates may read it.
 */
final class DamageReport implements Consumer<DamagedRecord> {
  /** Of one file. The rest are counted. */
  private static final int MOST_NAMED = 20;

  private final Consumer<String> warnings;
  private final Map<Path, Set<Long>> offsets = new HashMap<>();

  DamageReport(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  @Override
  public void accept(DamagedRecord record) {
    Set<Long> known = offsets.computeIfAbsent(record.file(), _ -> new HashSet<>());
    if (known.add(record.offset()) && known.size() <= MOST_NAMED) {
      warnings.accept(record + ". It is searched as a gap.");
    }
  }

  void countTheRest() {
    offsets.entrySet().stream()
        .filter(file -> file.getValue().size() > MOST_NAMED)
        .sorted(Map.Entry.comparingByKey())
        .map(file ->
            "%s has %s damaged records in all, which were searched as gaps."
                .formatted(file.getKey(), file.getValue().size()))
        .forEach(warnings);
  }
}
