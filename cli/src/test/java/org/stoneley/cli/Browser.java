package org.stoneley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.stoneley.parallel.Mpi;
import org.stoneley.pool.internal.Json;
import tools.jackson.databind.JsonNode;

/**
 * One page of headless Chromium. Its DevTools protocol goes by a pipe, which reaches into another
 * network namespace too. It can resolve no name.
 */
final class Browser {
  private final LivePool live;
  private final Process chromium;
  private final BlockingQueue<JsonNode> replies = new LinkedBlockingQueue<>();
  private String tab = "";
  private String session = "";
  private int calls;

  /** Starts one that can reach only this address, by a command such as nsenter if one is given. */
  Browser(LivePool live, String address, List<String> prefix) {
    Mpi.need("chromium");
    this.live = live;
    List<String> command = new ArrayList<>(prefix);
    command.addAll(
        List.of(
            "sh",
            "-c",
            "exec chromium \"$@\" 3<&0 4>&1 </dev/null >/dev/null 2>&1",
            "sh",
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
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + address,
            "--remote-debugging-pipe",
            "--user-data-dir=" + live.folder.resolve("profile-" + address),
            "about:blank"));
    chromium = live.start(new ProcessBuilder(command));
    Scanner messages = new Scanner(chromium.getInputStream(), UTF_8).useDelimiter("\0");
    Thread.ofPlatform()
        .daemon()
        .start(() -> messages.forEachRemaining(text -> replies.add(Json.MAPPER.readTree(text))));
  }

  /** Loads a page in a new tab, and returns Chromium's name for the error, if there is one. */
  String open(String address) {
    session = "";
    if (!tab.isEmpty()) {
      call("Target.closeTarget", Map.of("targetId", tab));
    }
    tab = call("Target.createTarget", Map.of("url", "about:blank")).path("targetId").asString();
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .path("sessionId")
            .asString();
    resize(1280);
    return call("Page.navigate", Map.of("url", address)).path("errorText").asString("");
  }

  void resize(int width) {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 860, "deviceScaleFactor", 1, "mobile", false));
  }

  /** The value of an expression, as text. It is empty if that throws. */
  String value(String script) {
    return call("Runtime.evaluate", Map.of("expression", script, "returnByValue", true))
        .at("/result/value")
        .asString("");
  }

  /** What a user can read in an element. */
  String text(String selector) {
    return value("document.querySelector('" + selector + "').innerText");
  }

  void await(String selector, String text) {
    await(selector, () -> text(selector), shown -> shown.contains(text));
  }

  /** Waits for a cell, in the first row that has this text, to match a pattern. */
  void awaitCell(String table, String row, String column, String pattern) {
    await(
        column + " to be " + pattern,
        () ->
            value(row(table, row) + ".querySelector('[data-label=\"" + column + "\"]').innerText"),
        shown -> shown.matches(pattern));
  }

  void await(String what, Supplier<String> look, Predicate<String> wanted) {
    try {
      live.until(what, () -> wanted.test(look.get()));
    } catch (AssertionError e) {
      throw new AssertionError("The page shows:\n" + text("body"), e);
    }
  }

  void type(String table, String row, String field, int value) {
    act(
        "const f = %s.querySelector('[name=%s]'); f.value = %s; f.form.requestSubmit()"
            .formatted(row(table, row), field, value));
  }

  void click(String table, String row, String label) {
    act(
        "confirm = () => true; [...%s.querySelectorAll('button')].find(b => b.textContent == '%s').click()"
            .formatted(row(table, row), label));
  }

  String embedLink(String application) {
    await("#applications", application);
    return value(row("applications", application) + ".querySelector('a').href");
  }

  private void act(String statements) {
    assertThat(value("{ " + statements + "; 'done' }")).as(statements).isEqualTo("done");
  }

  private static String row(String table, String text) {
    return "[...document.querySelectorAll('#%1$s tbody tr, #%1$s p')].find(r => r.textContent.includes('%2$s'))"
        .formatted(table, text);
  }

  /** Saves a screenshot under the build's folder, for a person to look at. */
  void photograph(String name) throws IOException {
    byte[] png =
        Base64.getDecoder()
            .decode(call("Page.captureScreenshot", Map.of()).path("data").asString());
    Files.write(
        Files.createDirectories(Path.of("target", "dashboard")).resolve(name + ".png"), png);
  }

  private JsonNode call(String method, Map<String, Object> parameters) {
    Map<String, Object> request =
        new HashMap<>(Map.of("id", ++calls, "method", method, "params", parameters));
    if (!session.isEmpty()) {
      request.put("sessionId", session);
    }
    try {
      chromium
          .getOutputStream()
          .write((Json.MAPPER.writeValueAsString(request) + "\0").getBytes(UTF_8));
      chromium.getOutputStream().flush();
      while (true) {
        JsonNode reply = replies.poll(LivePool.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        assertThat(reply).as("Chromium's answer to " + request).isNotNull();
        if (reply.path("id").asInt(0) == calls) {
          return reply.path("result");
        }
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError("Chromium did not answer " + request, e);
    }
  }

  void close() {
    LivePool.kill(chromium);
  }
}
