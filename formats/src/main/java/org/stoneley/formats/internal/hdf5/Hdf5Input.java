package org.stoneley.formats.internal.hdf5;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Node;
import io.jhdf.exceptions.HdfException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.Channels;
import org.stoneley.formats.internal.io.Inputs;

/** The root group of an HDF5 file. Each thread needs its own. */
public final class Hdf5Input implements AutoCloseable {
  private final Path path;
  private final FileChannel channel;
  private final HdfFile file;

  public Hdf5Input(Path path) {
    this.path = path;
    try {
      channel = FileChannel.open(path);
    } catch (IOException e) {
      throw Inputs.unreadable(path, e);
    }
    try {
      // As a plain channel it is read and not mapped, so that its pages take none of our memory.
      file = guarded(() -> new HdfFile(channel, path.toUri()));
    } catch (BadInputException e) {
      close();
      throw e;
    }
  }

  public Optional<String> attribute(String name) {
    return attribute(file, name);
  }

  Optional<String> attribute(Node node, String name) {
    return guarded(() ->
        Optional.ofNullable(node.getAttributes().get(name))
            .map(Attribute::getData)
            .map(value ->
                String.valueOf(value.getClass().isArray() ? Array.get(value, 0) : value).strip()));
  }

  public Optional<Hdf5Array> array(String name) {
    return guarded(() ->
        file.getChildren().get(name) instanceof Dataset data
            ? Optional.of(new Hdf5Array(this, data))
            : Optional.empty());
  }

  void read(long address, ByteBuffer into) {
    try {
      Channels.read(channel, file.getUserBlockSize() + address, into);
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  <T> T guarded(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (HdfException | BufferUnderflowException | IndexOutOfBoundsException e) {
      throw damaged(e);
    }
  }

  private BadInputException damaged(Exception cause) {
    return new BadInputException(
        "%s is not a whole HDF5 file (%s). Write or copy it again."
            .formatted(path, cause.getMessage()),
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
