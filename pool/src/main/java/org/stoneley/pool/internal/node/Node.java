package org.stoneley.pool.internal.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.grid.IgniteMember;
import org.stoneley.pool.internal.grid.NodeRequest;
import org.stoneley.pool.internal.grid.Serialization;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.Revocations;

/**
 * The main class of a pool node: the process that a host starts to run tasks. Its host writes a
 * credential to its standard input as one line, and the pool's revocations as another whenever they
 * change. It holds that open, so a node cannot outlive its host.
 */
public final class Node {
  /** The status of a node that ended to be rid of a task that nobody wanted. */
  public static final int GAVE_UP = 75;

  private Node() {}

  /** Takes its id, the cache of jars, and a directory for Ignite. */
  public static void main(String[] args) throws IOException, InterruptedException {
    BufferedReader host = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Credential credential = Json.MAPPER.readValue(host.readLine(), Credential.class);
    Revocations revoked = Json.MAPPER.readValue(host.readLine(), Revocations.class);
    System.setIn(InputStream.nullInputStream());
    BlockingQueue<Revocations> later = new LinkedBlockingQueue<>();
    Thread.ofPlatform()
        .daemon()
        .start(() -> {
          try {
            host.lines().forEach(line -> later.add(Json.MAPPER.readValue(line, Revocations.class)));
          } finally {
            end(0);
          }
        });
    PrintStream pipe = new PrintStream(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    Consumer<OutputLine> printed = line -> pipe.writeBytes(line.framed());
    ApplicationOutput.install(printed);
    Worker worker = new Worker(new JarCache(Path.of(args[1])), printed, () -> end(GAVE_UP));
    try (IgniteMember igniteMember =
        IgniteMember.node(
            credential,
            revoked,
            Path.of(args[2]),
            args[0],
            request ->
                Serialization.of(worker.answer(Serialization.read(request, NodeRequest.class))))) {
      while (igniteMember.isRunning()) {
        Revocations latest = later.poll(1, TimeUnit.SECONDS);
        if (latest != null) {
          igniteMember.revoke(latest);
          worker.revoke(latest);
        }
        if (igniteMember.isConnected()) {
          worker.tick(3 * credential.settings().failureTimeout());
        }
      }
      System.err.println("Ignite has stopped.");
    } catch (PoolFailure e) {
      System.err.println(e.getMessage());
    } catch (RuntimeException | Error e) {
      System.err.println(e);
    } finally {
      end(1);
    }
  }

  /** Ends at once, with whatever its tasks have started. */
  private static void end(int status) {
    try {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }
}
