package org.stoneley.signal;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Encoding;
import org.stoneley.formats.internal.javaseis.JavaSeisWriter;
import org.stoneley.signal.internal.sets.Target;

/**
 * Where a data set is to go: JavaSeis if the name ends in {@code .js}, or SEG-Y or Seismic Unix.
 * All ranks must see the same file system. Each setting returns a changed copy.
 *
 * <pre>{@code
 * data.copy(Destination.of(Path.of("f3.js")).compressed(true).force(true));
 * }</pre>
 */
public final class Destination {
  final Target target;

  private Destination(Target target) {
    this.target = target;
  }

  public static Destination of(Path path) {
    return new Destination(
        new Target(path, Optional.empty(), false, JavaSeisWriter.EXTENT_BYTES, Listener.LOG));
  }

  /** Stores JavaSeis samples as scaled int16, or as floats. By default they stay as they were. */
  public Destination compressed(boolean int16) {
    Optional<Encoding> encoding = Optional.of(int16 ? Encoding.COMPRESSED_INT16 : Encoding.FLOAT);
    return new Destination(
        new Target(
            target.path(), encoding, target.replacing(), target.extentBytes(), target.listener()));
  }

  /** The same by name: {@code float} or {@code int16}. */
  public Destination encoding(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "" -> this;
      case "float", "float32" -> compressed(false);
      case "int16", "compressed_int16" -> compressed(true);
      default -> throw new BadInputException("`encoding` is float or int16, not '" + name + "'.");
    };
  }

  /** Allows an earlier data set to be replaced, once the new one is whole. */
  public Destination force(boolean replace) {
    return new Destination(
        new Target(
            target.path(), target.encoding(), replace, target.extentBytes(), target.listener()));
  }

  /** The most bytes in a JavaSeis extent, which holds at least a frame. Default: 2 GB. */
  public Destination extentBytes(long bytes) {
    return new Destination(
        new Target(target.path(), target.encoding(), target.replacing(), bytes, target.listener()));
  }

  /**
   * Who hears of the progress, and of what the format cannot keep. By default warnings go to {@link
   * Listener#LOG}.
   */
  public Destination listener(Listener listener) {
    return new Destination(
        new Target(
            target.path(), target.encoding(), target.replacing(), target.extentBytes(), listener));
  }
}
