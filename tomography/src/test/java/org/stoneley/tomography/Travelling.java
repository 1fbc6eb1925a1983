package org.stoneley.tomography;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/** Tasks that cross a wire, as they would in a pool: all but shared data is copied both ways. */
final class Travelling implements Tasks {
  private static final Map<Integer, Object> NODE = new ConcurrentHashMap<>();
  private static final AtomicInteger NEXT = new AtomicInteger();

  /** The bytes of the largest task. */
  int largest;

  private record Handle<T>(int id) implements Shared<T> {
    @Override
    @SuppressWarnings("unchecked") // The handle was made for this value.
    public T get() {
      return (T) Objects.requireNonNull(NODE.get(id), "the data were freed");
    }

    @Override
    public void close() {
      NODE.remove(id);
    }
  }

  @Override
  public int workers() {
    return 3;
  }

  @Override
  public <T> Shared<T> share(T data) {
    int id = NEXT.incrementAndGet();
    NODE.put(id, copy(data));
    return new Handle<>(id);
  }

  @Override
  public <R> Future<R> submit(Task<R> task) {
    largest = Math.max(largest, bytes(task).length);
    FutureTask<R> future = new FutureTask<>(() -> copy(copy(task).call()));
    future.run();
    return future;
  }

  @Override
  public void close() {}

  private static byte[] bytes(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @SuppressWarnings("unchecked") // A copy has the type of its original.
  private static <T> T copy(T value) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes(value)))) {
      return (T) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
