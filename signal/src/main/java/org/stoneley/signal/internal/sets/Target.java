package org.stoneley.signal.internal.sets;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Draft;
import org.stoneley.base.internal.Folders;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Encoding;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.javaseis.JavaSeisReader;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.tracefile.TraceFormat;

/**
 * Where and how a data set is to be written.
 *
 * @param encoding of a JavaSeis set's samples. Without one, the source's is kept
 * @param listener hears on rank 0 how the work goes
 */
public record Target(
    Path path,
    Optional<Encoding> encoding,
    boolean replacing,
    long extentBytes,
    Listener listener) {
  private static final int STEPS = 10_000;

  /** Reports the fraction of the work that is done. */
  void progress(double fraction) {
    listener.progress("writing", (long) (fraction * STEPS), STEPS);
  }

  /** Empty for JavaSeis. */
  Optional<Dialect> dialect() {
    Optional<Dialect> dialect = TraceFormat.byExtension(path).flatMap(TraceFormat::dialect);
    if (dialect.isEmpty() && !JavaSeisReader.isNamed(path)) {
      throw new BadInputException(path + ": a data set's name ends in .js, .segy, .sgy or .su.");
    }
    if (dialect.isPresent() && encoding.orElse(Encoding.FLOAT) != Encoding.FLOAT) {
      throw new BadInputException(path + ": only a .js data set can be compressed.");
    }
    return dialect;
  }

  /** How samples of this schema will be stored. */
  public Encoding encodingFor(Schema schema) {
    return dialect().isPresent() ? Encoding.FLOAT : encoding.orElse(schema.encoding());
  }

  /** Refuses, before any work, a place that is taken or that holds an input. */
  public void check(List<Path> inputs) {
    Draft.recover(path);
    boolean folder = dialect().isEmpty();
    if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    inputs.forEach(source -> Folders.requireApart(source, path));
    if (Files.isDirectory(path) && !(folder && JavaSeisReader.isAt(path))) {
      throw new BadInputException(
          path
              + " is a directory, and not a data set that could be replaced. Choose another name.");
    }
    if (!replacing) {
      throw new BadInputException(
          path + " exists already. Choose another name, or replace it with `force`.");
    }
  }
}
