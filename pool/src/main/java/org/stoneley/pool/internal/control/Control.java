package org.stoneley.pool.internal.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.security.cert.CertificateException;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.Member;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.internal.identity.PoolSettings;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.status.PoolStatus;
import tools.jackson.core.JacksonException;

/** The HTTPS client through which a pool's member sends reports and requests to the server. */
public final class Control {
  /** The protocol's version is in every path. */
  public static final String PREFIX = "/2/";

  private static final int TIMEOUT_MILLIS = 15_000;

  private final PoolSettings settings;
  private final SSLSocketFactory sockets;

  public Control(Credential credential) {
    settings = credential.settings();
    sockets = credential.tls().getSocketFactory();
  }

  /** The settings by which this member reaches the server, with the server's timeout. */
  public PoolSettings hello() {
    return new PoolSettings(
        settings.address(),
        settings.port(),
        ask("hello", Map.of(), PoolSettings.class).failureTimeout());
  }

  /** Has the server read the roster again, and act on it before it answers. */
  public Revocations revocations() {
    return ask("revocations", Map.of(), Revocations.class);
  }

  public PoolStatus status() {
    return ask("status", Map.of(), PoolStatus.class);
  }

  public HostReport.Orders report(HostReport report) {
    return ask("host", report, HostReport.Orders.class);
  }

  public ApplicationReport.Grant report(ApplicationReport report) {
    return ask("report", report, ApplicationReport.Grant.class);
  }

  public String change(Change.OfApplication change) {
    return ask("application", change, String.class);
  }

  public PoolStatus.Host change(Change.OfPolicy change) {
    return ask("policy", change, PoolStatus.Host.class);
  }

  /**
   * Posts a request.
   *
   * @throws Refusal if the server will not have the request or the certificate
   * @throws PoolFailure if it does not answer
   */
  private <T> T ask(String route, Object request, Class<T> answer) {
    String server = settings.at(settings.port());
    try {
      var https =
          (HttpsURLConnection)
              URI.create("https://" + server + PREFIX + route)
                  .toURL()
                  .openConnection(Proxy.NO_PROXY);
      https.setSSLSocketFactory(sockets);
      // The server may have several names, and only the pool's authority is trusted.
      https.setHostnameVerifier(
          (_, session) -> Member.of(session).name().equals(PoolDirectory.SERVER));
      https.setConnectTimeout(TIMEOUT_MILLIS);
      https.setReadTimeout(TIMEOUT_MILLIS);
      https.setDoOutput(true);
      Json.MAPPER.writeValue(https.getOutputStream(), request);
      int status = https.getResponseCode();
      if (status == 404) {
        throw new Refusal(
            "The server at "
                + server
                + " speaks another version of the pool's protocol. Run the same release of Stoneley.");
      }
      try (InputStream in = status == 200 ? https.getInputStream() : https.getErrorStream()) {
        byte[] body = in == null ? new byte[0] : in.readAllBytes();
        if (status == 200) {
          return Json.MAPPER.readValue(body, answer);
        }
        String message = new String(body, UTF_8);
        throw status == 400
            ? new Refusal(message)
            : new PoolFailure("The pool's server failed: " + message);
      }
    } catch (IOException | JacksonException e) {
      if (e instanceof SSLHandshakeException && e.getCause() instanceof CertificateException) {
        throw new Refusal(
            "The server at "
                + server
                + " does not go with this credential: it is another pool's, or a clock is wrong. Get a credential from its owner.");
      }
      throw new PoolFailure(
          "No pool answers at "
              + server
              + " ("
              + e.getMessage()
              + "). Is 'stoneley pool server' running there?",
          e);
    }
  }
}
