package org.stoneley.signal.internal.sets;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.stoneley.base.internal.Draft;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.formats.internal.javaseis.JavaSeisReader;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.SegySource;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Decomposition;
import org.stoneley.parallel.Range;

/** Opens data sets of any format. */
public final class TraceSources {
  private TraceSources() {}

  public static TraceSource open(Path path) {
    Draft.recover(path);
    if (JavaSeisReader.isNamed(path) || Files.isDirectory(path)) {
      return new JavaSeisReader(path);
    }
    Dialect dialect =
        TraceFormat.of(path)
            .dialect()
            .orElseThrow(() ->
                new BadInputException(
                    path + " is not JavaSeis, SEG-Y or Seismic Unix. Convert it to SEG-Y first."));
    return new SegySource(dialect.open(path));
  }

  /** Reads this rank's block of the traces, a batch at a time. */
  public static void scan(Communicator ranks, TraceSource source, boolean samples, Batch visit) {
    Range own = Decomposition.BLOCK.range(source.traces(), ranks.rank(), ranks.size());
    int batch = source.schema().batch();
    ByteBuffer records = source.schema().allocate(batch);
    for (long done = 0; done < own.count(); done += batch) {
      int count = (int) Math.min(batch, own.count() - done);
      source.read(own.get(done), count, records, samples);
      visit.accept(own.get(done), count, records);
    }
  }

  /** Takes consecutive records. */
  public interface Batch {
    void accept(long first, int count, ByteBuffer records);
  }
}
