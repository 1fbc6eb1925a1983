package org.stoneley.pool.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.identity.PoolDirectory;
import tools.jackson.core.JacksonException;

/**
 * An HTTP or HTTPS listener of the pool's server, for the dashboard or for the members' requests.
 * It serves one port, and passes each request to its routes. Requests and answers are JSON, unless
 * a route gives text.
 */
final class Web implements AutoCloseable {
  private static final int BODY_LIMIT = 8 << 20;

  /** An answer that is not JSON. */
  record Text(int status, String type, String body) {
    static Text plain(int status, String body) {
      return new Text(status, "text/plain", body);
    }
  }

  /** Gives a {@link Text}, or anything else to be sent as JSON. */
  interface Routes {
    Object answer(HttpExchange exchange) throws IOException;
  }

  private final HttpServer server;

  /** Without a context it is plain HTTP. With one, it may demand a certificate of callers. */
  Web(InetSocketAddress address, @Nullable SSLContext tls, boolean mutual, Routes routes) {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "30");
    try {
      server = tls == null ? HttpServer.create(address, 0) : secure(address, tls, mutual);
    } catch (IOException e) {
      throw taken(address, e);
    }
    server.createContext("/", exchange -> serve(exchange, routes));
    server.setExecutor(Thread::startVirtualThread);
    server.start();
  }

  /** For a port that Ignite will take, since its own message does not name the cure. */
  static void requireFree(InetSocketAddress address) {
    try {
      new ServerSocket(address.getPort(), 1, address.getAddress()).close();
    } catch (IOException e) {
      throw taken(address, e);
    }
  }

  private static Refusal taken(InetSocketAddress address, IOException e) {
    return new Refusal(
        "The server cannot listen on port %s of %s (%s). Set another address or port in %s."
            .formatted(
                address.getPort(),
                address.getHostString(),
                e.getMessage(),
                PoolDirectory.SETTINGS));
  }

  static byte[] body(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(BODY_LIMIT + 1);
    if (body.length > BODY_LIMIT) {
      throw new Refusal("The request is over the limit of 8 MiB.");
    }
    return body;
  }

  static <T> T parse(byte[] body, Class<T> type) {
    try {
      return Optional.ofNullable(Json.MAPPER.readValue(body, type))
          .orElseThrow(() -> new Refusal("The request is empty."));
    } catch (JacksonException e) {
      throw e.getCause() instanceof Refusal refusal
          ? refusal
          : new Refusal("The request is not understood: " + e.getOriginalMessage());
    }
  }

  private static HttpServer secure(InetSocketAddress address, SSLContext tls, boolean mutual)
      throws IOException {
    HttpsServer https = HttpsServer.create(address, 0);
    https.setHttpsConfigurator(
        new HttpsConfigurator(tls) {
          @Override
          public void configure(HttpsParameters connection) {
            SSLParameters parameters = tls.getDefaultSSLParameters();
            parameters.setProtocols(new String[] {"TLSv1.3"});
            parameters.setNeedClientAuth(mutual);
            connection.setSSLParameters(parameters);
          }
        });
    return https;
  }

  private static void serve(HttpExchange exchange, Routes routes) throws IOException {
    try (exchange) {
      Text text;
      try {
        Object answer = routes.answer(exchange);
        text =
            answer instanceof Text given
                ? given
                : new Text(200, "application/json", Json.MAPPER.writeValueAsString(answer));
      } catch (Refusal e) {
        text = Text.plain(400, String.valueOf(e.getMessage()));
      } catch (RuntimeException e) {
        text =
            Text.plain(
                500, e instanceof PoolFailure ? String.valueOf(e.getMessage()) : e.toString());
      }
      byte[] body = text.body().getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", text.type() + "; charset=utf-8");
      exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
      exchange.getResponseHeaders().set("Cache-Control", "no-store");
      // Read after the answer, the body may bring the next request with it, which the JDK's
      // server then leaves unseen in its TLS buffer.
      exchange.getRequestBody().close();
      exchange.sendResponseHeaders(text.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
