package org.stoneley.pool.internal.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.Refusal;

/** What {@code pool init} makes: settings, the authority, its owner's credential and the token. */
public record PoolDirectory(Path path, Settings settings) {
  /** The name in the server's certificate, which no member may have. */
  public static final String SERVER = "server";

  public static final String SETTINGS = "pool.toml";
  private static final String AUTHORITY = "authority.p12";
  private static final String OWNER = "owner.credential";
  private static final String TOKEN = "token";

  public static PoolDirectory create(Path path, Settings settings) {
    String[] present = path.toFile().list();
    if (Files.exists(path) && (present == null || present.length > 0)) {
      throw new Refusal(path + " exists already. A new pool needs a new or empty directory.");
    }
    try {
      Disk.privateDirectory(path);
      PoolDirectory pool = new PoolDirectory(path, settings);
      pool.authority().create();
      String user = System.getProperty("user.name", "");
      pool.issue(isMember(user) ? user : "owner").write(path.resolve(OWNER));
      // Last, because it marks a whole pool.
      Files.writeString(path.resolve(SETTINGS), settings.toToml());
      return pool;
    } catch (IOException e) {
      throw new Refusal("Cannot make a pool in " + path + ": " + e);
    }
  }

  public static PoolDirectory open(Path path) {
    if (!Files.isRegularFile(path.resolve(SETTINGS))) {
      throw new Refusal(
          path
              + " is not a pool's directory: it has no "
              + SETTINGS
              + " that you can read. Make one with 'stoneley pool init'.");
    }
    try {
      return new PoolDirectory(path, Settings.read(path.resolve(SETTINGS)));
    } catch (IOException e) {
      throw new Refusal("Cannot read " + path.resolve(SETTINGS) + ": " + e);
    }
  }

  public Credential owner() {
    return Credential.readFile(path.resolve(OWNER)).with(settings);
  }

  public Credential issue(String name) {
    if (!isMember(name)) {
      throw new Refusal(
          "A member's name has 1 to 64 letters, digits, dots, dashes, underscores or @, and is not '"
              + SERVER
              + "'.");
    }
    return issue(name, List.of());
  }

  /** Made at each start, so that it follows the address in the settings. */
  public Credential server() {
    return issue(SERVER, List.of(settings.address()));
  }

  /** The dashboard's token. Deleting its file makes a new one. */
  public String token() {
    Path file = path.resolve(TOKEN);
    try {
      if (!Files.exists(file)) {
        byte[] random = new byte[24];
        new SecureRandom().nextBytes(random);
        Disk.writeSecret(file, HexFormat.of().formatHex(random).getBytes(UTF_8));
      }
      Disk.requireSecret(file);
      String token = Files.readString(file).strip();
      if (!token.matches("[0-9a-f]{48}")) {
        throw new Refusal(file + " is damaged. Delete it, and the server makes a new token.");
      }
      return token;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot use " + file + ": " + e, e);
    }
  }

  private Credential issue(String name, List<String> addresses) {
    try {
      return authority().issue(name, settings, addresses);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot issue a certificate from " + path + ": " + e, e);
    }
  }

  private Authority authority() {
    return new Authority(path.resolve(AUTHORITY));
  }

  private static boolean isMember(String name) {
    return name.matches("[\\p{L}\\p{N}._@-]{1,64}") && !name.equalsIgnoreCase(SERVER);
  }
}
