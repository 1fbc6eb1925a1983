package org.stoneley.pool.internal.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.grid.Bytes;
import org.stoneley.pool.internal.grid.Grid;
import org.stoneley.pool.internal.grid.Request;
import org.stoneley.pool.internal.identity.Credential;

/**
 * A node's process. Its host writes a credential to its standard input as one line, and then holds
 * that open, so a node cannot outlive its host.
 */
public final class Node {
  /** The status of a node that ended to be rid of a task that nobody wanted. */
  public static final int GAVE_UP = 75;

  private Node() {}

  /** Takes its id, the cache of jars, and a directory for Ignite. */
  public static void main(String[] args) throws IOException, InterruptedException {
    BufferedReader host = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Credential credential = Json.MAPPER.readValue(host.readLine(), Credential.class);
    System.setIn(InputStream.nullInputStream());
    Thread.ofPlatform()
        .daemon()
        .start(() -> {
          host.lines().forEach(_ -> {});
          Runtime.getRuntime().halt(0);
        });
    Worker worker =
        new Worker(new JarCache(Path.of(args[1])), () -> Runtime.getRuntime().halt(GAVE_UP));
    try (Grid grid =
        Grid.node(
            credential,
            Path.of(args[2]),
            args[0],
            request -> Bytes.of(worker.answer(Bytes.read(request, Request.class))))) {
      while (grid.isRunning()) {
        Thread.sleep(1000);
        if (grid.isConnected()) {
          worker.tick(3 * credential.settings().failureTimeout());
        }
      }
      System.err.println("Ignite has stopped.");
    } catch (PoolFailure e) {
      System.err.println(e.getMessage());
    } catch (RuntimeException | Error e) {
      System.err.println(e);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }
}
