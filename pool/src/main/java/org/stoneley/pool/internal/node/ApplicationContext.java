package org.stoneley.pool.internal.node;

import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.task.Shared;
import org.stoneley.pool.internal.grid.NodeReply;
import org.stoneley.pool.internal.grid.Serialization;
import org.stoneley.pool.internal.identity.Member;

/** What a node holds of the application that it serves: its classes and its shared data. */
final class ApplicationContext {
  private final String application;
  private final Member member;
  private final ApplicationOutput output;
  private final URLClassLoader loader;
  private final ThreadGroup threads = new Threads();
  private final Runnable restore = defaults();
  private final Map<Long, Part> parts = new ConcurrentHashMap<>();

  private final class Threads extends ThreadGroup implements ApplicationOutput.Source {
    Threads() {
      super("tenant");
    }

    @Override
    public ApplicationOutput output() {
      return output;
    }
  }

  /** Sees the JDK and the application's jars. Of the node's classes it sees only the task API. */
  private static final class Loader extends URLClassLoader implements ApplicationOutput.Source {
    static {
      registerAsParallelCapable();
    }

    private final ApplicationOutput output;

    Loader(URL[] jars, ApplicationOutput output) {
      super(jars, getPlatformClassLoader());
      this.output = output;
    }

    @Override
    public ApplicationOutput output() {
      return output;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      return name.startsWith(Shared.class.getPackageName() + ".")
          ? Shared.class.getClassLoader().loadClass(name)
          : super.findClass(name);
    }
  }

  /** Bytes until a task first asks, so that reading them counts as that task's work. */
  @SuppressWarnings("serial") // Only its number is ever written.
  private final class Part implements Shared<Object>, Serialization.Numbered {
    private final long number;
    private byte @Nullable [] bytes;
    private @Nullable Object data;

    Part(long number, byte[] bytes) {
      this.number = number;
      this.bytes = bytes;
    }

    @Override
    public long number() {
      return number;
    }

    @Override
    public synchronized Object get() {
      if (bytes != null) {
        try {
          data = read(bytes);
          bytes = null;
        } catch (IOException | ClassNotFoundException e) {
          throw new IllegalStateException("The node cannot read shared data: " + e, e);
        }
      }
      return Objects.requireNonNull(data);
    }

    /** Only the application frees it. */
    @Override
    public void close() {}
  }

  ApplicationContext(
      String application, Member member, List<Path> jars, Consumer<OutputLine> printed)
      throws MalformedURLException {
    this.member = member;
    output = new ApplicationOutput(application, printed);
    this.application = application;
    URL[] urls = new URL[jars.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = jars.get(i).toUri().toURL();
    }
    loader = new Loader(urls, output);
    // Streams of its own, so that closing them silences no later tenant.
    ApplicationOutput.install(printed);
  }

  Member member() {
    return member;
  }

  ThreadGroup threads() {
    return threads;
  }

  boolean is(String other) {
    return application.equals(other);
  }

  Set<Long> parts() {
    return Set.copyOf(parts.keySet());
  }

  void keep(long number, byte[] bytes) {
    parts.put(number, new Part(number, bytes));
  }

  void forget(Set<Long> numbers) {
    parts.keySet().removeAll(numbers);
  }

  /** Runs a task on this thread. Whatever else than memory goes wrong is its outcome. */
  NodeReply.Outcome run(byte[] task) {
    long start = System.nanoTime();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      Object result = ((Callable<?>) Objects.requireNonNull(read(task))).call();
      double seconds = 1e-9 * (System.nanoTime() - start);
      return new NodeReply.Outcome(Serialization.of(result, _ -> {}), null, seconds);
    } catch (OutOfMemoryError e) {
      // Thrown in the application, it would blame the wrong heap.
      throw e;
    } catch (Throwable failure) {
      return new NodeReply.Outcome(
          thrown(failure), trace(failure), 1e-9 * (System.nanoTime() - start));
    } finally {
      output.flush();
    }
  }

  /** An exception's own methods may throw too, and its task must still get an outcome. */
  private static String trace(Throwable failure) {
    StringWriter trace = new StringWriter();
    try {
      failure.printStackTrace(new PrintWriter(trace));
      return trace.toString();
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      return failure.getClass().getName() + ", whose message failed with " + e.getClass().getName();
    }
  }

  private static byte[] thrown(Throwable failure) {
    try {
      return Serialization.of(failure, _ -> {});
    } catch (IOException | RuntimeException | LinkageError | StackOverflowError _) {
      // The application still has its stack trace.
      return new byte[0];
    }
  }

  private @Nullable Object read(byte[] bytes) throws IOException, ClassNotFoundException {
    return Serialization.read(
        bytes,
        loader,
        number ->
            Objects.requireNonNull(
                parts.get(number), "The task holds shared data that were closed"));
  }

  /** Undoes what its tasks did to the process, and says whether all their threads have ended. */
  boolean leave(long patienceMillis) {
    output.leave();
    threads.interrupt();
    try {
      for (long waited = 0; threads.activeCount() > 0 && waited < patienceMillis; waited += 10) {
        Thread.sleep(10);
      }
      loader.close();
    } catch (InterruptedException | IOException _) {
      return false;
    }
    restore.run();
    return threads.activeCount() == 0;
  }

  /** What puts the process's defaults back as they are now. */
  private static Runnable defaults() {
    Properties properties = (Properties) System.getProperties().clone();
    PrintStream out = System.out;
    PrintStream err = System.err;
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    return () -> {
      System.setProperties(properties);
      System.setOut(out);
      System.setErr(err);
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    };
  }
}
