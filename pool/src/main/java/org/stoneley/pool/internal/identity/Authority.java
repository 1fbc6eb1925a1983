package org.stoneley.pool.internal.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.PoolFailure;

/** A pool's certificate authority. Java has no public API that signs, so the JDK's keytool does. */
record Authority(Path file) {
  /** keytool demands one. What guards the key is the file's permissions. */
  private static final String PASSWORD = "stoneley";

  void create() throws IOException {
    keytool(
        file,
        "authority",
        "CN=Stoneley pool " + UUID.randomUUID(),
        "-ext",
        "bc:critical=ca:true,pathlen:0");
    Disk.writeSecret(file, Files.readAllBytes(file));
  }

  /** A new key with a certificate that also names these addresses, for browsers. */
  Credential issue(Member member, PoolSettings settings, List<String> addresses)
      throws IOException {
    Disk.requireSecret(file);
    Path copy = file.resolveSibling("." + UUID.randomUUID());
    try {
      Disk.writeSecret(copy, Files.readAllBytes(file));
      List<String> flags =
          new ArrayList<>(List.of("-signer", "authority", "-ext", "eku=serverAuth,clientAuth"));
      addresses.forEach(address ->
          flags.addAll(
              List.of(
                  "-ext", (address.matches("[0-9.]+|.*:.*") ? "san=ip:" : "san=dns:") + address)));
      keytool(copy, "member", member.subject(), flags.toArray(String[]::new));
      KeyStore store = KeyStore.getInstance(copy.toFile(), PASSWORD.toCharArray());
      Base64.Encoder base64 = Base64.getEncoder();
      return new Credential(
          Credential.VERSION,
          settings,
          base64.encodeToString(store.getKey("member", PASSWORD.toCharArray()).getEncoded()),
          base64.encodeToString(store.getCertificate("member").getEncoded()),
          base64.encodeToString(store.getCertificate("authority").getEncoded()));
    } catch (GeneralSecurityException e) {
      throw new PoolFailure(file + " is damaged: " + e, e);
    } finally {
      Files.deleteIfExists(copy);
    }
  }

  private static void keytool(Path store, String alias, String subject, String... flags)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-J-XX:TieredStopAtLevel=1"));
    // It starts a day early, for machines whose clocks lag.
    command.addAll(
        List.of(
            "-genkeypair -keyalg EC -groupname secp256r1 -startdate -1d -validity 7300 -storetype PKCS12"
                .split(" ", -1)));
    command.addAll(
        List.of(
            "-keystore",
            store.toString(),
            "-storepass",
            PASSWORD,
            "-alias",
            alias,
            "-dname",
            subject));
    command.addAll(List.of(flags));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    process.getOutputStream().close();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new PoolFailure("The JDK's keytool could not make a certificate: " + said.strip());
    }
  }
}
