package org.stoneley.cli;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.stoneley.formats.Outside;
import org.stoneley.pool.internal.Json;
import tools.jackson.databind.JsonNode;

/** One page of headless Chromium, driven by its DevTools protocol. It can resolve no name. */
final class Browser implements AutoCloseable {
  private final Process chromium;
  private final HttpClient http =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  private final BlockingQueue<JsonNode> replies = new LinkedBlockingQueue<>();
  private final WebSocket socket;

  Browser(LivePool live, Path profile) throws IOException, InterruptedException {
    Outside.need(
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "chromium"))),
        "chromium is not installed");
    chromium =
        live.start(
            "chromium",
            new ProcessBuilder(
                "chromium",
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--no-proxy-server",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-extensions",
                "--disable-features=MediaRouter",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--remote-debugging-port=0",
                "--window-size=1280,860",
                "--user-data-dir=" + profile,
                "about:blank"));
    File ports = profile.resolve("DevToolsActivePort").toFile();
    live.until("Chromium", () -> ports.length() > 10);
    HttpRequest tab =
        HttpRequest.newBuilder(
                URI.create(
                    "http://127.0.0.1:"
                        + Files.readAllLines(ports.toPath()).getFirst()
                        + "/json/new"))
            .PUT(HttpRequest.BodyPublishers.noBody())
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    String address =
        Json.MAPPER
            .readTree(http.send(tab, HttpResponse.BodyHandlers.ofString()).body())
            .path("webSocketDebuggerUrl")
            .asString();
    StringBuilder message = new StringBuilder();
    socket =
        http.newWebSocketBuilder()
            .buildAsync(
                URI.create(address),
                new WebSocket.Listener() {
                  @Override
                  public CompletionStage<?> onText(
                      WebSocket from, CharSequence piece, boolean last) {
                    message.append(piece);
                    if (last) {
                      Optional.of(Json.MAPPER.readTree(message.toString()))
                          .filter(reply -> reply.has("id"))
                          .ifPresent(replies::add);
                      message.setLength(0);
                    }
                    return WebSocket.Listener.super.onText(from, piece, last);
                  }
                })
            .join();
  }

  void open(String address) {
    call("Page.navigate", Map.of("url", address));
  }

  /** The value of an expression, as text. It is empty if that throws. */
  String value(String script) {
    return call("Runtime.evaluate", Map.of("expression", script, "returnByValue", true))
        .at("/result/result/value")
        .asString("");
  }

  byte[] picture() {
    return Base64.getDecoder()
        .decode(call("Page.captureScreenshot", Map.of()).at("/result/data").asString());
  }

  private JsonNode call(String method, Map<String, Object> parameters) {
    socket
        .sendText(
            Json.MAPPER.writeValueAsString(Map.of("id", 1, "method", method, "params", parameters)),
            true)
        .join();
    try {
      return replies.take();
    } catch (InterruptedException e) {
      throw new AssertionError("Chromium did not answer " + method, e);
    }
  }

  @Override
  public void close() {
    http.shutdownNow();
    List<ProcessHandle> children = chromium.descendants().toList();
    chromium.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
  }
}
