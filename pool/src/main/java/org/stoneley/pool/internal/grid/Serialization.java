package org.stoneley.pool.internal.grid;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;

/**
 * Java serialisation of pool tasks and their results. It reads with the application's own classes,
 * and writes only a number in place of shared data, which travel apart.
 */
public final class Serialization {
  /** For a thread that reads or writes, since serialisation recurses along every link. */
  public static final int STACK = 64 << 20;

  /** The most for a task, a result or one piece of shared data. */
  private static final int LIMIT = 1 << 30;

  /** Shared data, of which only the number travels. */
  public interface Numbered {
    long number();
  }

  private record Reference(long number) implements Serializable {}

  private Serialization() {}

  public static byte[] of(Serializable message) {
    try {
      return of(message, _ -> {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] of(@Nullable Object value, Consumer<Numbered> shared) throws IOException {
    ByteArrayOutputStream bytes =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] more, int from, int length) {
            if (length > LIMIT - count) {
              throw new Refusal(
                  "A task, a result or shared data may take 1 GiB at most. Split it.");
            }
            super.write(more, from, length);
          }
        };
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object object) {
            if (object instanceof Numbered part) {
              shared.accept(part);
              return new Reference(part.number());
            }
            return object;
          }
        }) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  public static <T> T read(byte[] bytes, Class<T> message) {
    try {
      return message.cast(
          Objects.requireNonNull(read(bytes, Serialization.class.getClassLoader(), _ -> null)));
    } catch (IOException | ClassNotFoundException e) {
      throw new PoolFailure("A message cannot be read: " + e, e);
    }
  }

  @SuppressWarnings(
      "BanSerializableRead") // Members may run any code, so there is nothing to filter.
  public static @Nullable Object read(
      byte[] bytes, ClassLoader loader, LongFunction<@Nullable Object> shared)
      throws IOException, ClassNotFoundException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          {
            enableResolveObject(true);
          }

          @Override
          protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
            Class<?> known =
                type.getName().equals(Reference.class.getName())
                    ? Reference.class
                    : Class.forPrimitiveName(type.getName());
            return known != null ? known : Class.forName(type.getName(), false, loader);
          }

          @Override
          protected @Nullable Object resolveObject(Object object) {
            return object instanceof Reference(long number) ? shared.apply(number) : object;
          }
        }) {
      return in.readObject();
    }
  }
}
