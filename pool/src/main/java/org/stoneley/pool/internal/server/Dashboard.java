package org.stoneley.pool.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.Optional;
import org.stoneley.pool.internal.control.Change;

/**
 * The dashboard's routes. Its pages hold no data. Their script sends the token in a header, which
 * no other site can make a browser do, and there is no cookie.
 */
record Dashboard(ServerState state, Tokens tokens) implements Web.Routes {
  private static final String WHO = "the dashboard";
  private static final String SOURCES =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'";

  @Override
  public Object answer(HttpExchange exchange) throws IOException {
    String route = exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
    exchange
        .getResponseHeaders()
        .set(
            "Content-Security-Policy",
            SOURCES + (route.equals("GET /embed") ? "" : "; frame-ancestors 'none'"));
    return switch (route) {
      case "GET /", "GET /embed" -> file("dashboard.html", "text/html");
      case "GET /dashboard.js" -> file("dashboard.js", "text/javascript");
      case "GET /dashboard.css" -> file("dashboard.css", "text/css");
      default ->
          route.contains(" /api/")
              ? api(route, exchange)
              : Web.Text.plain(404, "There is no such page.");
    };
  }

  private Object api(String route, HttpExchange exchange) throws IOException {
    Headers headers = exchange.getRequestHeaders();
    String origin = headers.getFirst("Origin");
    if (origin != null && !origin.replaceFirst("^https?://", "").equals(headers.getFirst("Host"))) {
      return Web.Text.plain(403, "The request came from another site.");
    }
    String token =
        Objects.requireNonNullElse(headers.getFirst("Authorization"), "")
            .replaceFirst("^Bearer ", "");
    // Before the token is checked, or a request sent slowly could outlast a revocation.
    byte[] body = Web.body(exchange);
    Optional<String> viewed = tokens.viewed(token);
    if (route.equals("GET /api/view") && viewed.isPresent()) {
      return state.view(viewed.get());
    }
    if (!tokens.admits(token)) {
      return Web.Text.plain(
          401,
          "This needs the pool's token. Open the whole link that 'stoneley pool server' printed last: revoking a credential ends all earlier links.");
    }
    return switch (route) {
      case "GET /api/status" -> state.status();
      case "POST /api/application" ->
          state.change(Web.parse(body, Change.OfApplication.class), WHO);
      case "POST /api/policy" -> state.change(Web.parse(body, Change.OfPolicy.class), WHO);
      default -> Web.Text.plain(404, "There is no such route.");
    };
  }

  private static Web.Text file(String name, String type) throws IOException {
    try (InputStream in = Objects.requireNonNull(Dashboard.class.getResourceAsStream(name))) {
      return new Web.Text(200, type, new String(in.readAllBytes(), UTF_8));
    }
  }
}
