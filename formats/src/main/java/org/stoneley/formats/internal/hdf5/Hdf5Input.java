package org.stoneley.formats.internal.hdf5;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.api.dataset.ChunkedDataset;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.KnownFormat;

/** The root group of an HDF5 file. Each thread needs its own. */
public final class Hdf5Input implements AutoCloseable {
  /** Deflate's best. Values that were never written take no room, and get as much again. */
  private static final long MOST_PACKING = 2 * 1032;

  private final Path path;
  private final String kind;
  private final FileChannel channel;
  private final HdfFile file;

  /** Reads through a channel, so that the file's pages take none of our memory. */
  public Hdf5Input(Path path) {
    this(path, "HDF5", false);
  }

  /**
   * For a file that is read whole. Mapped, the library cannot allocate by a wrong length.
   *
   * @param kind what messages call the format
   */
  public static Hdf5Input mapped(Path path, String kind) {
    return new Hdf5Input(path, kind, Inputs.size(path) <= Integer.MAX_VALUE);
  }

  private Hdf5Input(Path path, String kind, boolean mapped) {
    this.path = path;
    this.kind = kind;
    try {
      channel = FileChannel.open(path);
    } catch (IOException e) {
      throw Inputs.unreadable(path, e);
    }
    try {
      file =
          metadata(
              () -> mapped ? HdfFile.fromByteBuffer(map()) : new HdfFile(channel, path.toUri()));
    } catch (BadInputException e) {
      close();
      KnownFormat.refuse(path, kind, KnownFormat.HDF5, KnownFormat.NETCDF_4);
      throw e;
    }
  }

  private ByteBuffer map() {
    try {
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
    } catch (IOException e) {
      throw Inputs.unreadable(path, e);
    }
  }

  /** Whether a file starts as HDF5 does. */
  public static boolean isHdf5(Path file) {
    return Inputs.head(file).startsWith("\211HDF\r\n");
  }

  /** Reads through the library, and refuses the file if that fails. */
  public <T> T withRoot(Function<Group, T> reading) {
    return guarded(() -> reading.apply(file));
  }

  /** The root's members. */
  public List<String> names() {
    return metadata(() -> file.getChildren().keySet().stream().sorted().toList());
  }

  /** Refuses a dataset that is larger than the file could hold, before room is made for it. */
  public void requireHeld(Dataset data) {
    long size = Inputs.size(path);
    boolean packed = data instanceof ChunkedDataset;
    double most =
        (packed ? (double) MOST_PACKING : 1) * size / Math.max(1, data.getDataType().getSize());
    if (values(LongStream.of(data.getDimensionsAsLong())) > most
        || (data instanceof ChunkedDataset chunked
            && (chunked.getChunkDimensions().length != data.getDimensionsAsLong().length
                || IntStream.of(chunked.getChunkDimensions()).anyMatch(length -> length < 1)
                || values(IntStream.of(chunked.getChunkDimensions()).asLongStream()) > most
                || chunked.getStorageInBytes() > size))) {
      throw damaged(
          new IOException("the dataset " + data.getName() + " is larger than it can hold"));
    }
  }

  private static double values(LongStream lengths) {
    return lengths
        .mapToDouble(length -> length < 0 ? Double.POSITIVE_INFINITY : Math.max(1, (double) length))
        .reduce(1, (a, b) -> a * b);
  }

  public Optional<String> attribute(String name) {
    return attribute(file, name);
  }

  Optional<String> attribute(Node node, String name) {
    return metadata(() ->
        Optional.ofNullable(node.getAttributes().get(name))
            .map(Attribute::getData)
            .map(value ->
                String.valueOf(value.getClass().isArray() ? Array.get(value, 0) : value).strip()));
  }

  public Optional<Hdf5Array> array(String name) {
    return metadata(() ->
        file.getChildren().get(name) instanceof Dataset data
            ? Optional.of(new Hdf5Array(this, data))
            : Optional.empty());
  }

  void read(long address, ByteBuffer into) {
    try {
      Channels.read(channel, file.getUserBlockSize() + address, into);
    } catch (IOException | IllegalArgumentException e) {
      throw damaged(e);
    }
  }

  /**
   * The library meets damage with whatever its arithmetic throws, and follows links in a circle.
   */
  <T> T guarded(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (BadInputException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      throw damaged(e);
    }
  }

  /** Sound metadata is small, but the library allocates by each length before it checks it. */
  private <T> T metadata(Supplier<T> reading) {
    try {
      return guarded(reading);
    } catch (OutOfMemoryError e) {
      throw damaged(new IOException("a length in its headers is more than memory holds", e));
    }
  }

  BadInputException damaged(Throwable cause) {
    return new BadInputException(
        "%s is not a whole %s file (%s). Write or copy it again."
            .formatted(path, kind, Objects.requireNonNullElse(cause.getMessage(), "it is damaged")),
        cause);
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw Inputs.unreadable(path, e);
    }
  }
}
