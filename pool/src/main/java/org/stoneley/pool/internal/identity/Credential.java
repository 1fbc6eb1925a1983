package org.stoneley.pool.internal.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Objects;
import java.util.UUID;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import tools.jackson.databind.JsonNode;

/**
 * All that a member needs: where the server is, and a key that the pool's authority has signed.
 *
 * @param key PKCS #8, in Base64
 * @param certificate X.509 in Base64, as is the authority
 */
public record Credential(
    int version, PoolSettings settings, String key, String certificate, String authority) {
  static final int VERSION = 1;

  /** Reads a credential's file, or takes the owner's from a pool's directory. */
  public static Credential read(Path path) {
    return Files.isDirectory(path) ? PoolDirectory.open(path).owner() : readFile(path);
  }

  static Credential readFile(Path file) {
    try {
      JsonNode tree =
          Files.size(file) > 100_000
              ? Json.MAPPER.nullNode()
              : Json.MAPPER.readTree(Files.readAllBytes(file));
      if (tree.path("version").asInt(0) > VERSION) {
        throw new Refusal(file + " is from a later Stoneley. Use that one.");
      }
      Credential credential = Json.MAPPER.treeToValue(tree, Credential.class);
      Objects.requireNonNull(credential.settings());
      credential.keys();
      Disk.requireSecret(file);
      return credential;
    } catch (NoSuchFileException _) {
      throw new Refusal(
          "There is no "
              + file
              + ". Name a pool's directory, or a credential from 'stoneley pool issue'.");
    } catch (IOException e) {
      throw new Refusal("Cannot read " + file + ": " + e);
    } catch (Refusal e) {
      throw e;
    } catch (GeneralSecurityException | RuntimeException _) {
      throw new Refusal(
          file + " is not a pool's credential, or is damaged. Get one from 'stoneley pool issue'.");
    }
  }

  public void write(Path file) {
    try {
      Disk.writeSecret(file, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(this));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file + ": " + e, e);
    }
  }

  public Credential with(PoolSettings other) {
    return new Credential(version, other, key, certificate, authority);
  }

  /** A name for the pool that no other has. */
  public String poolId() {
    return UUID.nameUUIDFromBytes(authority.getBytes(UTF_8)).toString().substring(0, 13);
  }

  public Member member() {
    try {
      return Member.of((X509Certificate) parse(certificate));
    } catch (CertificateException e) {
      throw new PoolFailure("The certificate cannot be read: " + e, e);
    }
  }

  /** Shows this member's certificate, and trusts the pool's authority alone. */
  public SSLContext tls() {
    return tls(trust());
  }

  public SSLContext tls(TrustManager trust) {
    try {
      KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
      keys.init(keys(), new char[0]);
      SSLContext context = SSLContext.getInstance("TLSv1.3");
      context.init(keys.getKeyManagers(), new TrustManager[] {trust}, null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new PoolFailure("TLS cannot start: " + e, e);
    }
  }

  X509ExtendedTrustManager trust() {
    try {
      KeyStore anchors = KeyStore.getInstance("JKS");
      anchors.load(null, null);
      anchors.setCertificateEntry("pool", parse(authority));
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(anchors);
      return (X509ExtendedTrustManager) trust.getTrustManagers()[0];
    } catch (GeneralSecurityException | IOException e) {
      throw new PoolFailure("TLS cannot start: " + e, e);
    }
  }

  private KeyStore keys() throws GeneralSecurityException, IOException {
    // It never leaves memory, and PKCS #12 would spend time on guarding it.
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setKeyEntry(
        "member",
        KeyFactory.getInstance("EC")
            .generatePrivate(new PKCS8EncodedKeySpec(Base64.getDecoder().decode(key))),
        new char[0],
        new Certificate[] {parse(certificate), parse(authority)});
    return store;
  }

  private static Certificate parse(String base64) throws CertificateException {
    return CertificateFactory.getInstance("X.509")
        .generateCertificate(new ByteArrayInputStream(Base64.getDecoder().decode(base64)));
  }

  @Override
  public String toString() {
    return "a credential of the pool at " + settings.at(settings.port());
  }
}
