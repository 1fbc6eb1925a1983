package org.stoneley.pool.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The secret tokens that give access to a pool's dashboard: the main one, and those derived from it
 * that show one application each.
 */
final class Tokens {
  private volatile byte[] token;

  Tokens(String token) {
    this.token = token.getBytes(UTF_8);
  }

  /** Ends every link that was made from another token. */
  void replace(String latest) {
    token = latest.getBytes(UTF_8);
  }

  boolean admits(String shown) {
    return MessageDigest.isEqual(token, shown.getBytes(UTF_8));
  }

  String view(String application) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(token, mac.getAlgorithm()));
      return application
          + "."
          + HexFormat.of().formatHex(mac.doFinal(application.getBytes(UTF_8)), 0, 16);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every Java has HMAC with SHA-256", e);
    }
  }

  /** The application that a view's token is good for. */
  Optional<String> viewed(String shown) {
    return Optional.of(shown.substring(0, Math.max(0, shown.lastIndexOf('.'))))
        .filter(id -> MessageDigest.isEqual(view(id).getBytes(UTF_8), shown.getBytes(UTF_8)));
  }
}
