package org.stoneley.pool.internal.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one application prints on a node, gathered into lines that carry its id.
 *
 * <p>A write belongs to whoever made it, and not to whoever has the node: a virtual thread, or work
 * left with one of the JDK's shared threads, can print after the node has changed hands. The writer
 * is known by its thread's group, or else by the class loaders on its stack.
 */
final class ApplicationOutput {
  /** A thread group or a class loader that is one application's own. */
  interface Source {
    ApplicationOutput output();
  }

  /** Hidden frames show who made a method reference such as {@code System.out::println}. */
  private static final StackWalker STACK =
      StackWalker.getInstance(
          Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));

  private static final int OUT = 0;
  private static final int ERR = 1;

  private final @Nullable String application;
  private final Consumer<OutputLine> sink;
  private final List<ByteArrayOutputStream> unfinished =
      List.of(new ByteArrayOutputStream(), new ByteArrayOutputStream());
  private boolean left;

  ApplicationOutput(@Nullable String application, Consumer<OutputLine> sink) {
    this.application = application;
    this.sink = sink;
  }

  /** Gives the process new standard streams. What no application wrote goes out untagged. */
  static void install(Consumer<OutputLine> sink) {
    ApplicationOutput nobodys = new ApplicationOutput(null, sink);
    System.setOut(stream(OUT, nobodys));
    System.setErr(stream(ERR, nobodys));
  }

  private static PrintStream stream(int which, ApplicationOutput nobodys) {
    return new PrintStream(
        new OutputStream() {
          @Override
          public void write(int b) {
            write(new byte[] {(byte) b}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) {
            writer().orElse(nobodys).add(which, bytes, offset, length);
          }
        },
        false,
        UTF_8);
  }

  private static Optional<ApplicationOutput> writer() {
    return owner(Thread.currentThread().getThreadGroup(), ThreadGroup::getParent)
        .or(() ->
            STACK.walk(frames ->
                frames
                    .flatMap(frame ->
                        owner(frame.getDeclaringClass().getClassLoader(), ClassLoader::getParent)
                            .stream())
                    .findFirst()));
  }

  private static <T> Optional<ApplicationOutput> owner(@Nullable T first, UnaryOperator<T> parent) {
    for (T each = first; each != null; each = parent.apply(each)) {
      if (each instanceof Source source) {
        return Optional.of(source.output());
      }
    }
    return Optional.empty();
  }

  private synchronized void add(int which, byte[] bytes, int offset, int length) {
    ByteArrayOutputStream line = unfinished.get(which);
    for (int i = offset; i < offset + length; i++) {
      boolean startsCharacter = (bytes[i] & 0xc0) != 0x80;
      if (bytes[i] == '\n' || line.size() >= OutputLine.LIMIT - (startsCharacter ? 3 : 0)) {
        send(line);
      }
      if (bytes[i] != '\n') {
        line.write(bytes[i]);
      }
    }
    if (left) {
      flush();
    }
  }

  /** Sends the lines that have no end yet. */
  synchronized void flush() {
    unfinished.forEach(this::send);
  }

  /** From now on nothing is held back, since nobody will flush it. */
  synchronized void leave() {
    left = true;
    flush();
  }

  private void send(ByteArrayOutputStream line) {
    if (line.size() > 0) {
      sink.accept(new OutputLine(application, line.toString(UTF_8)));
      line.reset();
    }
  }
}
