package org.stoneley.propagation.internal.sem.part;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Request;

/**
 * Sums fields over the ranks at their shared points. All add in one order, so all get the same
 * bits.
 */
public final class HaloAssembly implements AutoCloseable {
  /** The values that go to and come from one other rank. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Post(int rank, int[] points, MemorySegment out, MemorySegment in) {}

  private final Communicator ranks;
  private final int tag;
  private final Arena arena = Arena.ofShared();
  private final List<Post> posts = new ArrayList<>();
  private final List<Request> requests = new ArrayList<>();
  private final float[][] own;
  private final float[] sum;

  /** Makes room for so many fields at once. */
  HaloAssembly(Communicator ranks, Points points, int fields, int tag) {
    this.ranks = ranks;
    this.tag = tag;
    own = new float[fields][points.shared()];
    sum = new float[points.shared()];
    points
        .neighbours()
        .forEach((rank, common) -> {
          long length = (long) fields * common.length;
          posts.add(
              new Post(
                  rank,
                  common,
                  arena.allocate(ValueLayout.JAVA_FLOAT, length),
                  arena.allocate(ValueLayout.JAVA_FLOAT, length)));
        });
  }

  /** Sums an array with a value for each of this rank's points. */
  void sum(float[] values) {
    System.arraycopy(values, 0, own[0], 0, sum.length);
    send();
    await();
    System.arraycopy(total(0), 0, values, 0, sum.length);
  }

  /** Sends this rank's shares. Nothing may add to the shared points until {@link #finish}. */
  public void start(List<Field> fields) {
    for (int f = 0; f < fields.size(); f++) {
      copy(fields.get(f), own[f], true);
    }
    send();
  }

  public boolean isDone() {
    return requests.stream().allMatch(Request::isDone);
  }

  /** Returns the nanoseconds that it waited. */
  public long finish(List<Field> fields) {
    long began = System.nanoTime();
    await();
    long waited = System.nanoTime() - began;
    for (int f = 0; f < fields.size(); f++) {
      copy(fields.get(f), total(f), false);
    }
    return waited;
  }

  /** After a failure a message may still be under way, and its memory is then left alone. */
  @Override
  public void close() {
    if (requests.isEmpty()) {
      arena.close();
    }
  }

  private void send() {
    for (Post post : posts) {
      requests.add(ranks.startReceive(post.in, post.rank, tag));
    }
    for (Post post : posts) {
      long at = 0;
      for (float[] values : own) {
        for (int point : post.points) {
          post.out.setAtIndex(ValueLayout.JAVA_FLOAT, at++, values[point]);
        }
      }
      requests.add(ranks.startSend(post.out, post.rank, tag));
    }
  }

  private void await() {
    requests.forEach(Request::await);
    requests.clear();
  }

  private float[] total(int field) {
    Arrays.fill(sum, 0);
    add(field, true);
    for (int point = 0; point < sum.length; point++) {
      sum[point] += own[field][point];
    }
    add(field, false);
    return sum;
  }

  private void add(int field, boolean lower) {
    for (Post post : posts) {
      if ((post.rank < ranks.rank()) == lower) {
        long at = (long) field * post.points.length;
        for (int point : post.points) {
          sum[point] += post.in.getAtIndex(ValueLayout.JAVA_FLOAT, at++);
        }
      }
    }
  }

  /** Copies the first rows of a field of points: whole planes, and then what is left. */
  private static void copy(Field field, float[] values, boolean read) {
    Box box = field.shape().box();
    int plane = box.size(Axis.X) * box.size(Axis.Y);
    int planes = values.length / plane;
    int rows = values.length % plane / box.size(Axis.X);
    int from = 0;
    for (Box part :
        List.of(
            box.with(Axis.Z, 0, planes),
            box.with(Axis.Z, planes, planes + 1).with(Axis.Y, 0, rows))) {
      float[] piece = new float[(int) part.points()];
      if (piece.length > 0 && read) {
        field.read(part, piece);
        System.arraycopy(piece, 0, values, from, piece.length);
      } else if (piece.length > 0) {
        System.arraycopy(values, from, piece, 0, piece.length);
        field.write(part, piece);
      }
      from += piece.length;
    }
  }
}
