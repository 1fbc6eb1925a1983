package org.stoneley.signal.internal.sets;

import java.nio.file.Path;
import java.util.List;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.PlainText;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.formats.internal.javaseis.JavaSeisReader;
import org.stoneley.formats.internal.segy.HeaderMapping;
import org.stoneley.parallel.Communicator;

/** Tells what a data set has lost on its way to another format: whole headers, or their digits. */
public final class Losses {
  private Losses() {}

  /** Warns on rank 0, once the target is written. */
  public static void report(Communicator ranks, TraceSource source, Target target) {
    if (ranks.rank() != 0) {
      return;
    }
    Path out = target.path();
    Listener listener = target.listener();
    source.warnings().forEach(warning -> listener.warning(PlainText.of(warning)));
    List<String> dropped = HeaderMapping.dropped(source.schema());
    if (!JavaSeisReader.isNamed(out) && !dropped.isEmpty()) {
      listener.warning(
          PlainText.of(
              "%s has no place for the headers %s.".formatted(out, String.join(", ", dropped))));
    }
    if (!JavaSeisReader.isNamed(out) && !source.isSegy()) {
      warnOfRounding(source, out, listener);
    }
  }

  private static void warnOfRounding(TraceSource source, Path out, Listener listener) {
    HeaderMapping mapping = new HeaderMapping(out, source.schema());
    TraceSources.scan(
        Communicator.alone(),
        source,
        false,
        (first, count, records) -> {
          for (int i = 0; i < count; i++) {
            mapping.rehearse(first + i, records, i * source.schema().recordBytes());
          }
        });
    if (!mapping.rounded().isEmpty()) {
      listener.warning(
          PlainText.of(
              "%s holds headers as integers, so %s lost digits. A .js data set keeps them."
                  .formatted(out, String.join(", ", mapping.rounded()))));
    }
  }
}
