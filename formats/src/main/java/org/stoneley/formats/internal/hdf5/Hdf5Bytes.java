package org.stoneley.formats.internal.hdf5;

import io.jhdf.checksum.ChecksumUtils;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Builds the little-endian bytes of one structure of an HDF5 file, such as a header message. */
final class Hdf5Bytes {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  /** Appends some numbers of so many bytes each. */
  Hdf5Bytes add(int size, long... values) {
    for (long value : values) {
      for (int i = 0; i < size; i++) {
        bytes.write((int) (value >>> (8 * i)));
      }
    }
    return this;
  }

  Hdf5Bytes add(String text) {
    bytes.writeBytes(text.getBytes(StandardCharsets.UTF_8));
    return this;
  }

  Hdf5Bytes add(Hdf5Bytes more) {
    bytes.writeBytes(more.bytes.toByteArray());
    return this;
  }

  Hdf5Bytes withChecksum() {
    return add(4, ChecksumUtils.checksum(bytes.toByteArray()));
  }

  int size() {
    return bytes.size();
  }

  ByteBuffer buffer() {
    return ByteBuffer.wrap(bytes.toByteArray());
  }
}
