package org.stoneley.pool.internal.identity;

import java.io.IOException;
import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.X509ExtendedTrustManager;

/**
 * Trusts the pool's members until they are revoked, and then closes the connections that it has let
 * in. Ignite has no such check of its own, so this stands under all its TLS.
 */
public final class PeerTrust extends X509ExtendedTrustManager {
  private final X509ExtendedTrustManager authority;

  /** Each key is a socket or an engine. */
  private final Map<Object, Member> connections = new WeakHashMap<>();

  private Revocations revocations;

  public PeerTrust(Credential credential, Revocations revocations) {
    authority = credential.trust();
    this.revocations = revocations;
  }

  public void revoke(Revocations latest) {
    List<Object> ended;
    synchronized (this) {
      revocations = revocations.and(latest);
      ended =
          connections.entrySet().stream()
              .filter(connection -> revocations.cover(connection.getValue()))
              .map(Map.Entry::getKey)
              .toList();
      ended.forEach(connections::remove);
    }
    // Outside the lock, for which a handshake may be waiting while it holds its connection's.
    ended.forEach(PeerTrust::close);
  }

  private static void close(Object connection) {
    try {
      if (connection instanceof SSLEngine engine) {
        engine.closeOutbound();
        engine.closeInbound();
      } else if (connection instanceof Socket socket) {
        try (socket) {
          // Or closing would wait for a peer that does not read.
          socket.setSoLinger(true, 0);
        }
      }
    } catch (IOException _) {
      // It is closed all the same. An engine complains that the peer did not close first.
    }
  }

  private synchronized void admit(X509Certificate[] chain, Object connection, SSLSession handshake)
      throws CertificateException {
    Member member = Member.of(chain[0]);
    if (revocations.cover(member)) {
      throw new CertificateException("The credential of " + member.name() + " is revoked");
    }
    // A resumed session shows no certificate, and so would never come here.
    handshake.invalidate();
    connections.put(connection, member);
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    authority.checkClientTrusted(chain, type, socket);
    admit(chain, socket, ((SSLSocket) socket).getHandshakeSession());
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    authority.checkClientTrusted(chain, type, engine);
    admit(chain, engine, engine.getHandshakeSession());
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
    throw new CertificateException("A peer is trusted only on a connection that can be closed");
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    authority.checkServerTrusted(chain, type, socket);
    admit(chain, socket, ((SSLSocket) socket).getHandshakeSession());
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    authority.checkServerTrusted(chain, type, engine);
    admit(chain, engine, engine.getHandshakeSession());
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
    checkClientTrusted(chain, type);
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return authority.getAcceptedIssuers();
  }
}
