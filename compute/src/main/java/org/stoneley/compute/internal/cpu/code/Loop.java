package org.stoneley.compute.internal.cpu.code;

import java.util.List;

/**
 * Straight-line vector code to run along rows. It holds no address, extent or coefficient, so
 * kernels of one structure share one compiled method.
 *
 * @param lanes the floats in a vector
 * @param streams how the address of each operand moves
 * @param ops the instructions, each of which may use the results of earlier ones
 */
public record Loop(int lanes, List<Motion> streams, List<Op> ops) {
  /** What an operand's address depends on. */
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
    /** Broadcasts constant number a. */
    CONSTANT,
    /** Reads stream a, b bytes on. */
    LOAD,
    /** Writes result b to stream a. */
    STORE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    FMA,
    FLUSH,
    /** Takes b where a is zero, and c elsewhere. */
    SELECT
  }

  /** One instruction. */
  public record Op(Code code, int a, long b, int c) {}

  public Loop {
    streams = List.copyOf(streams);
    ops = List.copyOf(ops);
  }

  /** Where a stream's base address, row stride and plane stride start among the arguments. */
  public static int streamSlot(int stream) {
    return 1 + 3 * stream;
  }

  /** Where a constant's bits lie among the arguments. */
  public int constantSlot(int constant) {
    return streamSlot(streams.size()) + constant;
  }

  /** The arguments for rows of this many bytes, with streams and constants yet to be set. */
  public long[] arguments(long rowBytes) {
    int constants = (int) ops.stream().filter(op -> op.code() == Code.CONSTANT).count();
    long[] arguments = new long[constantSlot(constants)];
    arguments[0] = rowBytes;
    return arguments;
  }
}
