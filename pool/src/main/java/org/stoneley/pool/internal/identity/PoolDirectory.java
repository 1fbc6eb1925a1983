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

/** A pool's own files: its settings, authority, owner's credential, roster and token. */
public record PoolDirectory(Path path, PoolSettings settings) {
  /** The name in the server's certificate, which no member may have. */
  public static final String SERVER = "server";

  public static final String SETTINGS = "pool.toml";
  private static final String AUTHORITY = "authority.p12";
  private static final String OWNER = "owner.credential";
  private static final String TOKEN = "token";
  private static final String ROSTER = "members.json";
  private static final String SERVER_CREDENTIAL = "server.credential";

  public static PoolDirectory create(Path path, PoolSettings settings) {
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
      return new PoolDirectory(path, PoolSettings.read(path.resolve(SETTINGS)));
    } catch (IOException e) {
      throw new Refusal("Cannot read " + path.resolve(SETTINGS) + ": " + e);
    }
  }

  public Credential owner() {
    return Credential.readFile(path.resolve(OWNER)).with(settings);
  }

  public Roster roster() {
    return new Roster(path.resolve(ROSTER));
  }

  public Credential issue(String name) {
    return issue(roster().enrol(requireMember(name)), List.of());
  }

  /**
   * Revokes every credential issued to a name so far. The token changes too, since the member may
   * have the dashboard's link, and was free to read every embed link. An owner who revokes their
   * own name is issued another credential.
   */
  public void revoke(String name) {
    roster().revoke(requireMember(name));
    renewToken();
    if (owner().member().name().equals(name)) {
      issue(name).write(path.resolve(OWNER));
    }
  }

  /** Kept until the address changes, since a browser accepts one certificate at a time. */
  public Credential server() {
    Path file = path.resolve(SERVER_CREDENTIAL);
    if (!Files.exists(file)
        || !Credential.readFile(file).settings().address().equals(settings.address())) {
      issue(new Member(SERVER, 0), List.of(settings.address())).write(file);
    }
    return Credential.readFile(file).with(settings);
  }

  /** The dashboard's token. Deleting its file makes a new one. */
  public String token() {
    Path file = path.resolve(TOKEN);
    try {
      if (!Files.exists(file)) {
        renewToken();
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

  private void renewToken() {
    byte[] random = new byte[24];
    new SecureRandom().nextBytes(random);
    try {
      Disk.writeSecret(path.resolve(TOKEN), HexFormat.of().formatHex(random).getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + path.resolve(TOKEN) + ": " + e, e);
    }
  }

  private Credential issue(Member member, List<String> addresses) {
    try {
      return authority().issue(member, settings, addresses);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot issue a certificate from " + path + ": " + e, e);
    }
  }

  private Authority authority() {
    return new Authority(path.resolve(AUTHORITY));
  }

  private static String requireMember(String name) {
    if (!isMember(name)) {
      throw new Refusal(
          "A member's name has 1 to 64 letters, digits, dots, dashes, underscores or @, and is not '"
              + SERVER
              + "'.");
    }
    return name;
  }

  private static boolean isMember(String name) {
    return name.matches("[\\p{L}\\p{N}._@-]{1,64}") && !name.equalsIgnoreCase(SERVER);
  }
}
