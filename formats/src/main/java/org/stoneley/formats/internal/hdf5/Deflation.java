package org.stoneley.formats.internal.hdf5;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import org.stoneley.formats.internal.hdf5.Structures.Child;

/**
 * Compresses an HDF5 file: copies its datasets to another file in deflated chunks, each a run of
 * the values in their order.
 */
record Deflation(Hdf5Output from, Hdf5Output to, int level) {
  private static final long LARGEST_CHUNK = 1 << 22;

  /** Copies a dataset's values, and returns the messages that say where they are. */
  Hdf5Bytes store(Hdf5Output.Entry entry) {
    if (entry.bytes() == entry.valueBytes()) {
      return Structures.contiguous(
          to.append(from.get(entry.address(), entry.valueBytes())), entry.bytes());
    }
    long[] lengths = entry.lengths();
    long[] chunk = lengths.clone();
    long bytes = entry.bytes();
    for (int axis = 0; axis < chunk.length - 1 && bytes > LARGEST_CHUNK; axis++) {
      bytes /= chunk[axis];
      chunk[axis] = 1;
    }
    List<Child> children = new ArrayList<>();
    for (long done = 0; done < entry.bytes(); done += bytes) {
      ByteBuffer packed = deflated(from.get(entry.address() + done, Math.toIntExact(bytes)));
      long[] first = new long[lengths.length];
      long rest = done / entry.valueBytes();
      for (int axis = lengths.length - 1; axis >= 0; rest /= lengths[axis--]) {
        first[axis] = rest % lengths[axis];
      }
      int size = packed.remaining();
      children.add(new Child(to.append(packed), size, first));
    }
    return Structures.deflated(tree(0, children, lengths), chunk, entry.valueBytes(), level);
  }

  private ByteBuffer deflated(ByteBuffer values) {
    try (Deflater deflater = new Deflater(level)) {
      deflater.setInput(values);
      deflater.finish();
      // Deflate adds at most five bytes to a block of 16 kB.
      ByteBuffer packed = ByteBuffer.allocate(values.limit() + values.limit() / 1000 + 64);
      while (!deflater.finished()) {
        deflater.deflate(packed);
      }
      return packed.flip();
    }
  }

  /** Writes the levels of a B-tree from this one up, and returns the root's address. */
  private long tree(int height, List<Child> children, long[] lengths) {
    List<Child> nodes = new ArrayList<>();
    for (int first = 0; first < children.size(); first += Structures.NODE_CHILDREN) {
      int end = Math.min(children.size(), first + Structures.NODE_CHILDREN);
      boolean last = end == children.size();
      Hdf5Bytes node =
          Structures.node(
              height,
              children.subList(first, end),
              last ? lengths : children.get(end).first(),
              to.bytes(),
              first == 0,
              last);
      nodes.add(
          new Child(
              to.append(node.buffer()), children.get(first).bytes(), children.get(first).first()));
    }
    return nodes.size() == 1 ? nodes.getFirst().address() : tree(height + 1, nodes, lengths);
  }
}
