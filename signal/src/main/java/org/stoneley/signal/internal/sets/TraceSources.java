package org.stoneley.signal.internal.sets;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.stoneley.base.internal.Draft;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.formats.internal.javaseis.JavaSeisReader;
import org.stoneley.formats.internal.seg2.Seg2File;
import org.stoneley.formats.internal.seg2.Seg2Source;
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
    TraceFormat format = TraceFormat.of(path);
    if (format == TraceFormat.SEG2) {
      return new Seg2Source(Seg2File.open(path));
    }
    Dialect dialect =
        format
            .dialect()
            .orElseThrow(() ->
                new BadInputException(
                    path
                        + " is not JavaSeis, SEG-2, SEG-Y or Seismic Unix. Convert it to SEG-Y first."));
    return new SegySource(dialect.open(path));
  }

  /** One or more data sets, one after another. */
  public static TraceSource joined(List<Path> paths) {
    if (paths.isEmpty()) {
      throw new BadInputException("There are no files to join. Name one or more.");
    }
    return paths.size() == 1 ? open(paths.getFirst()) : new JoinedSource(paths);
  }

  /** The same, with the records that repeat a shot averaged. */
  public static TraceSource stacked(List<Path> paths) {
    TraceSource source = joined(paths);
    try {
      return new StackedSource(source);
    } catch (RuntimeException e) {
      source.close();
      throw e;
    }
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
