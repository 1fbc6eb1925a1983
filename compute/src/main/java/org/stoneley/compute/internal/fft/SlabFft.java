package org.stoneley.compute.internal.fft;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.compute.internal.cpu.code.Codelet;
import org.stoneley.compute.internal.cpu.code.Transpositions;

/**
 * Filters complex slabs along z and x, in one pass through memory.
 *
 * <p>Along z each x has a lane. The lines along x are then turned into lanes a batch at a time,
 * transformed, multiplied, transformed back and turned back, all in the first-level cache. Thin
 * slabs are taken in groups, so that their lines fill the lanes. Nothing checks the addresses, and
 * each thread needs its own.
 */
public final class SlabFft {
  /**
   * An output: where its first slab lies, and its factors as points.
   *
   * @param perLine the bytes between the factors of one batch of lines and the next
   * @param perPoint the bytes between the factors of one x and the next
   */
  public record Target(long address, long plane, long factors, long perLine, long perPoint) {}

  /** A larger slab has left the second-level cache by the time that it is written. */
  private static final int KEPT_BYTES = 256 << 10;

  private final int nx;
  private final int nz;
  private final int row;
  private final int group;
  private final int vectors;
  private final int pitch;
  private final Workspace space;
  private final Dft alongX;
  private final RowFft alongZ;
  private final Codelet turn;
  private final Codelet gain;
  private final long[] slabs;
  private final long spectrum;
  private final long product;
  private final long xForward;
  private final long xGains;
  private final long linesReversed;

  /** A plan for so many outputs, in fields whose rows have so many bytes. */
  public SlabFft(int nx, int nz, int row, int outputs, int lanes) {
    this.nx = Fft.checked(nx);
    this.nz = Fft.checked(nz);
    this.row = row;
    group = group(nz, lanes);
    vectors = Math.ceilDiv(nx, lanes);
    space = new Workspace(lanes);
    int point = space.point;
    int lines = Math.ceilDiv(group * nz, lanes) * lanes;
    // A block holds a whole group's lines. The extra point keeps blocks from meeting in the cache.
    pitch = (lines + 1) * point;
    alongX = Dft.of(nx, space);
    Dft planes = Dft.of(nz, space);
    alongZ = new RowFft(planes, nz, space, row, pitch);
    turn = Transpositions.placed(lanes);
    gain = LayoutCodelets.gain(lanes);
    slabs = new long[1 + outputs];
    Arrays.setAll(slabs, _ -> space.points((lines + 1L) * vectors));
    spectrum = space.points(nx + 1);
    product = space.points((long) vectors * lanes);
    xForward = space.ints(vectors * lanes, x -> (x < nx ? alongX.slot(x) : nx) * point);
    xGains =
        space.ints(
            2 * nx,
            i ->
                i % 2 == 0
                    ? alongX.slot((nx - i / 2) % nx) * point
                    : Math.min(i / 2, nx - i / 2) * point / 2);
    linesReversed =
        space.ints(
            lines,
            i -> (i < group * nz ? i - i % nz + planes.slot((nz - i % nz) % nz) : i) * point);
  }

  /** The fewest slabs whose lines leave no more than an eighth of their lanes idle. */
  public static int group(int nz, int lanes) {
    int group = 1;
    while (8L * group * nz < 7L * lanes * Math.ceilDiv(group * nz, lanes)) {
      group++;
    }
    return group;
  }

  public List<Codelet> codelets() {
    return Stream.of(alongX.codelets(), alongZ.codelets(), List.of(turn, gain))
        .flatMap(List::stream)
        .toList();
  }

  /**
   * Filters up to a group of slabs. The first target is also the source.
   *
   * @param first the first slab, a multiple of the group
   * @param magnitudes for each batch of all groups, a vector at each x up to half the length
   */
  public void run(Target[] targets, int first, int count, long magnitudes) {
    int lanes = space.lanes;
    long width = space.point / 2;
    long tile = (long) lanes * space.point;
    for (int k = 0; k < count; k++) {
      long blocks = slabs[0] + (long) k * nz * space.point;
      long rows = targets[0].address + 2L * (first + k) * row;
      alongZ.fromRows(rows, targets[0].plane, blocks, vectors);
    }
    long before = (long) (first / group) * Math.ceilDiv(group * nz, lanes);
    for (int batch = 0; batch * lanes < count * nz; batch++) {
      for (long v = 0; v < vectors; v++) {
        turn.run(slabs[0] + v * pitch + batch * tile, spectrum, 0, xForward + v * width, 0, 2, 0);
      }
      alongX.run(spectrum);
      long gains = magnitudes + (before + batch) * (nx / 2 + 1) * width;
      for (int t = 0; t < targets.length; t++) {
        long factors = targets[t].factors + (before + batch) * targets[t].perLine;
        gain.run(spectrum, product, targets[t].perPoint, xGains, gains, nx, factors - spectrum);
        alongX.run(product);
        for (long v = 0; v < vectors; v++) {
          turn.run(
              product + v * tile,
              slabs[1 + t] + v * pitch,
              0,
              linesReversed + batch * width,
              0,
              2,
              0);
        }
      }
    }
    for (int t = 0; t < targets.length; t++) {
      for (int k = 0; k < count; k++) {
        long blocks = slabs[1 + t] + (long) k * nz * space.point;
        long rows = targets[t].address + 2L * (first + k) * row;
        alongZ.toRows(blocks, rows, targets[t].plane, vectors, t > 0 || 2L * row * nz > KEPT_BYTES);
      }
    }
  }
}
