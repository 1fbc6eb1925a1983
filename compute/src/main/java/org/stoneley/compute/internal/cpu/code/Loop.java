package org.stoneley.compute.internal.cpu.code;

import java.util.List;

/**
 * The intermediate form of a CPU kernel's inner loop: straight-line vector instructions to run
 * along rows, from which bytecode is generated. It holds no address, extent or coefficient, so
 * kernels of one structure share one compiled method.
 *
 * <p>A stream is memory that the loop reads or writes, at its own base plus the offset of a walk.
 * Streams with equal strides share a walk, so that a row costs few scalar instructions.
 *
 * @param lanes the floats in a vector
 * @param walks how each offset moves
 * @param streams the walk of each stream
 * @param ops the instructions, each of which may use the results of earlier ones
 */
public record Loop(int lanes, List<Motion> walks, List<Integer> streams, List<Op> ops) {
  /** What an offset depends on. */
  public enum Motion {
    /** It moves along the row. */
    POINT,
    /** It stays put along the row. */
    ROW,
    /** It stays put in the whole plane. */
    PLANE,
    /** It moves along the row, in memory of the calling thread. */
    SCRATCH
  }

  /** What an instruction does with its arguments, which are earlier results unless said here. */
  public enum Code {

    /** Reads stream a, b bytes on. */
    LOAD,
    /** Writes result c to stream a, b bytes on. */
    STORE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    MAXIMUM,
    FMA,
    FLUSH,
    /** Takes b where a is zero, and c elsewhere. */
    SELECT
  }

  /** One instruction. */
  public record Op(Code code, int a, long b, int c) {}

  public Loop {
    walks = List.copyOf(walks);
    streams = List.copyOf(streams);
    ops = List.copyOf(ops);
  }

  /** Where a walk's row stride and then its plane stride lie among the arguments. */
  public static int walkSlot(int walk) {
    return 1 + 2 * walk;
  }

  /** Where a stream's base lies among the arguments. */
  public int streamSlot(int stream) {
    return walkSlot(walks.size()) + stream;
  }

  /** The arguments for rows of this many bytes, with all the others yet to be set. */
  public long[] arguments(long rowBytes) {
    long[] arguments = new long[streamSlot(streams.size())];
    arguments[0] = rowBytes;
    return arguments;
  }
}
