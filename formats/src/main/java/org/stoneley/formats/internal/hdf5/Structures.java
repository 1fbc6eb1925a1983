package org.stoneley.formats.internal.hdf5;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The few structures of the HDF5 File Format Specification 3.0 that we write. HDF5 1.8 reads them.
 */
final class Structures {
  static final int SUPERBLOCK_BYTES = 48;

  /** The children of a B-tree's node, at the default that a version 2 superblock implies. */
  static final int NODE_CHILDREN = 64;

  private static final long UNDEFINED = -1;

  /** A message holds under 64 kB, and a character takes up to three bytes. */
  private static final int LONGEST_TEXT = 20_000;

  /** A chunk, or a node of the tree over chunks, with the first index that it holds. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Child(long address, int bytes, long[] first) {}

  private Structures() {}

  static Hdf5Bytes superblock(long root, long end) {
    return new Hdf5Bytes()
        .add(1, 0x89)
        .add("HDF\r\n\u001a\n")
        .add(1, 2, 8, 8, 0)
        .add(8, 0, UNDEFINED, end, root)
        .withChecksum();
  }

  static Hdf5Bytes group(Map<String, Long> links, Map<String, String> attributes) {
    Hdf5Bytes messages =
        message(2, new Hdf5Bytes().add(1, 0, 0).add(8, UNDEFINED, UNDEFINED))
            .add(message(10, new Hdf5Bytes().add(1, 0, 0)));
    links.forEach((name, address) ->
        messages.add(
            message(6, new Hdf5Bytes().add(1, 1, 0, name.length()).add(name).add(8, address))));
    return header(messages, attributes);
  }

  /** The messages of a dataset in one piece. */
  static Hdf5Bytes contiguous(long address, long bytes) {
    return message(5, new Hdf5Bytes().add(1, 2, 1, 2, 0))
        .add(message(8, new Hdf5Bytes().add(1, 3, 1).add(8, address, bytes)));
  }

  /** The messages of a dataset in deflated chunks. */
  static Hdf5Bytes deflated(long tree, long[] chunk, int valueBytes, int level) {
    return message(5, new Hdf5Bytes().add(1, 2, 3, 2, 0))
        .add(message(11, new Hdf5Bytes().add(1, 2, 1).add(2, 1, 1, 1).add(4, level)))
        .add(
            message(
                8,
                new Hdf5Bytes()
                    .add(1, 3, 2, chunk.length + 1)
                    .add(8, tree)
                    .add(4, chunk)
                    .add(4, valueBytes)));
  }

  static Hdf5Bytes dataset(Hdf5Output.Entry entry, Hdf5Bytes storage) {
    Hdf5Bytes type =
        entry.integers()
            ? new Hdf5Bytes().add(1, 0x10, 0, 0, 0).add(4, 8).add(2, 0, 64)
            : new Hdf5Bytes()
                .add(1, 0x11, 0x20, 31, 0)
                .add(4, 4)
                .add(2, 0, 32)
                .add(1, 23, 8, 0, 23)
                .add(4, 127);
    return header(
        message(1, space(entry.lengths())).add(message(3, type)).add(storage), entry.attributes());
  }

  /**
   * A node of the tree over chunks. All nodes have one size, and those of a level lie side by side.
   *
   * @param past the first index after its last child
   */
  static Hdf5Bytes node(
      int level, List<Child> children, long[] past, long address, boolean first, boolean last) {
    int key = 16 + 8 * past.length;
    int size = 24 + NODE_CHILDREN * (key + 8) + key;
    Hdf5Bytes node =
        new Hdf5Bytes()
            .add("TREE")
            .add(1, 1, level)
            .add(2, children.size())
            .add(8, first ? UNDEFINED : address - size, last ? UNDEFINED : address + size);
    children.forEach(
        child -> node.add(4, child.bytes, 0).add(8, child.first).add(8, 0, child.address));
    node.add(4, 0, 0).add(8, past).add(8, 0);
    return node.add(1, new long[size - node.size()]);
  }

  private static Hdf5Bytes space(long... lengths) {
    return new Hdf5Bytes()
        .add(1, 2, lengths.length, 0, lengths.length == 0 ? 0 : 1)
        .add(8, lengths);
  }

  private static Hdf5Bytes header(Hdf5Bytes messages, Map<String, String> attributes) {
    new TreeMap<>(attributes)
        .forEach((name, text) -> messages.add(message(12, attribute(name, text))));
    return new Hdf5Bytes()
        .add("OHDR")
        .add(1, 2, 2)
        .add(4, messages.size())
        .add(messages)
        .withChecksum();
  }

  private static Hdf5Bytes attribute(String name, String text) {
    Hdf5Bytes value =
        new Hdf5Bytes().add(text.substring(0, Math.min(text.length(), LONGEST_TEXT))).add(1, 0);
    boolean ascii = text.chars().allMatch(c -> c < 128);
    Hdf5Bytes type = new Hdf5Bytes().add(1, 0x13, ascii ? 0 : 0x10, 0, 0).add(4, value.size());
    return new Hdf5Bytes()
        .add(1, 3, 0)
        .add(2, name.length() + 1, type.size(), space().size())
        .add(1, 0)
        .add(name)
        .add(1, 0)
        .add(type)
        .add(space())
        .add(value);
  }

  private static Hdf5Bytes message(int type, Hdf5Bytes body) {
    return new Hdf5Bytes().add(1, type).add(2, body.size()).add(1, 0).add(body);
  }
}
