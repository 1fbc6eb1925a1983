package org.stoneley.pool.internal.identity;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.pool.internal.Disk;

/**
 * Opens the settings and credentials that the first release wrote. Signatures are checked with no
 * handshake, which would fail once the certificates' dates have passed.
 */
class EarlierPoolTest {
  private static final PoolSettings SETTINGS = new PoolSettings("127.0.0.1", 17460, 45);
  private static final String DESK = "desk-12.credential";

  @TempDir Path lab;

  @BeforeEach
  void unpack() throws IOException {
    for (String name : List.of("pool.toml", "authority.p12", "owner.credential", "token", DESK)) {
      try (InputStream in = EarlierPoolTest.class.getResourceAsStream("version-1/" + name)) {
        Disk.writeSecret(lab.resolve(name), in.readAllBytes());
      }
    }
  }

  @Test
  void itsSettingsAndTokenStayAsTheyWere() throws IOException {
    String token = Files.readString(lab.resolve("token")).strip();
    PoolDirectory pool = PoolDirectory.open(lab);
    assertThat(pool.settings()).isEqualTo(SETTINGS);
    assertThat(pool.token()).isEqualTo(token);
  }

  @Test
  void itsCredentialsNameTheirMembersAndTheirPool() throws GeneralSecurityException {
    Credential owner = Credential.read(lab);
    Credential desk = Credential.read(lab.resolve(DESK));
    assertThat(owner.member()).isEqualTo(new Member("owner", 0));
    assertThat(desk.member()).isEqualTo(new Member("desk-12", 0));
    assertThat(desk.settings()).isEqualTo(SETTINGS);
    assertThat(desk.poolId()).isEqualTo(owner.poolId());
    assertThat(desk.tls().getProtocol()).isEqualTo("TLSv1.3");
    requireSigned(desk, owner);
  }

  @Test
  void itsMembersAndTodaysServerTrustEachOther() throws GeneralSecurityException {
    Credential server = PoolDirectory.open(lab).server();
    Credential desk = Credential.read(lab.resolve(DESK));
    assertThat(server.poolId()).isEqualTo(desk.poolId());
    requireSigned(server, desk);
    requireSigned(desk, server);
  }

  @Test
  void aMemberStaysUntilRevokedThoughThereWasNoRoster() {
    PoolDirectory pool = PoolDirectory.open(lab);
    Member desk = Credential.read(lab.resolve(DESK)).member();
    assertThat(pool.roster().revocations().cover(desk)).isFalse();
    pool.revoke("desk-12");
    assertThat(pool.roster().revocations().cover(desk)).isTrue();
    assertThat(pool.roster().revocations().cover(pool.owner().member())).isFalse();
  }

  /** Throws unless the authority that one member trusts has signed another's certificate. */
  private static void requireSigned(Credential shown, Credential judge)
      throws GeneralSecurityException {
    CertificateFactory.getInstance("X.509")
        .generateCertificate(
            new ByteArrayInputStream(Base64.getDecoder().decode(shown.certificate())))
        .verify(judge.trust().getAcceptedIssuers()[0].getPublicKey());
  }
}
