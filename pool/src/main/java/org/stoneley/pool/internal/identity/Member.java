package org.stoneley.pool.internal.identity;

import java.io.Serializable;
import java.security.cert.X509Certificate;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;

/**
 * The identity of a pool's member, as the subject of its certificate gives it.
 *
 * @param generation how many times the name had been revoked by then
 */
public record Member(String name, int generation) implements Serializable {
  private static final Pattern SUBJECT = Pattern.compile("CN=([^,]*)(?:,OU=(\\d{1,9}))?");

  /** The member at the other end of a connection. */
  public static Member of(SSLSession session) {
    try {
      return of((X509Certificate) session.getPeerCertificates()[0]);
    } catch (SSLPeerUnverifiedException e) {
      throw new PoolFailure("The other end showed no certificate.", e);
    }
  }

  static Member of(X509Certificate certificate) {
    Matcher subject = SUBJECT.matcher(certificate.getSubjectX500Principal().getName());
    if (!subject.matches()) {
      throw new Refusal("The certificate is not from 'stoneley pool issue'.");
    }
    return new Member(
        subject.group(1), Integer.parseInt(Objects.requireNonNullElse(subject.group(2), "0")));
  }

  /** The subject of its certificate. Generation 0 is left out, as in every first-release pool. */
  String subject() {
    return "CN=" + name + (generation == 0 ? "" : ",OU=" + generation);
  }
}
