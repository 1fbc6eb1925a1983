package org.stoneley.pool.internal.identity;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.stoneley.pool.internal.Refusal;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * A pool's network settings, from its {@code pool.toml}.
 *
 * @param port the server's; the others count from it
 * @param failureTimeout the seconds of silence after which a member is taken for dead
 */
public record PoolSettings(String address, int port, int failureTimeout) {
  public static final PoolSettings DEFAULT = new PoolSettings("127.0.0.1", 7460, 20);

  /** How many ports, from {@link #firstTaskPort}, the processes on one machine choose among. */
  public static final int TASK_PORTS = 1000;

  private static final int VERSION = 1;
  private static final List<String> KEYS = List.of("version", "address", "port", "failure_timeout");

  public PoolSettings {
    if (!address.matches("[A-Za-z0-9:][A-Za-z0-9.:-]{0,252}")
        || address.matches("[0.:]+|[^:]*:[^:]*")) {
      throw new Refusal(
          "The address is '"
              + address
              + "'. Give the name or number by which other machines reach the server, with no port.");
    }
    Refusal.unlessBetween("The port", port, 1024, 64_000);
    Refusal.unlessBetween("The failure timeout", failureTimeout, 3, 3600);
  }

  public int discoveryPort() {
    return port + 1;
  }

  public int dashboardPort() {
    return port + 2;
  }

  /** The dashboard's link, if the server's address resolves to this. */
  public String dashboardLink(InetAddress resolved, String token) {
    return (resolved.isLoopbackAddress() ? "http://" : "https://")
        + at(dashboardPort())
        + "/#"
        + token;
  }

  public int firstTaskPort() {
    return port + 3;
  }

  /** The address with a port, as a URL has them. */
  public String at(int port) {
    return (address.contains(":") ? "[" + address + "]" : address) + ":" + port;
  }

  static PoolSettings read(Path file) throws IOException {
    if (Files.size(file) > 100_000) {
      throw new Refusal(file + " is over the limit of 100 kB.");
    }
    try {
      JsonNode table =
          TomlMapper.shared().readTree(Files.readString(file).replaceFirst("^\uFEFF", ""));
      if (whole(table, "version", VERSION) != VERSION) {
        throw new Refusal(
            "This Stoneley reads settings of version " + VERSION + ". Use a later one.");
      }
      for (String key : table.propertyNames()) {
        if (!KEYS.contains(key)) {
          throw new Refusal(
              "The key '" + key + "' is unknown. The keys are " + String.join(", ", KEYS) + ".");
        }
      }
      return new PoolSettings(
          table.has("address") ? table.path("address").asString("").strip() : DEFAULT.address,
          whole(table, "port", DEFAULT.port),
          whole(table, "failure_timeout", DEFAULT.failureTimeout));
    } catch (CharacterCodingException _) {
      throw new Refusal(file + " is not UTF-8 text. Save it as UTF-8.");
    } catch (JacksonException e) {
      throw new Refusal(
          file
              + " is not valid TOML ("
              + e.getOriginalMessage()
              + "). Use plain spaces and straight quotes.");
    } catch (Refusal e) {
      throw new Refusal(file + ": " + e.getMessage());
    }
  }

  String toToml() {
    return """
    version = %s

    # Where the server listens, and where credentials issued from now on look for it.
    address = "%s"
    port = %s

    # Seconds of silence after which a node, host or application is taken for dead.
    failure_timeout = %s
    """
        .formatted(VERSION, address, port, failureTimeout);
  }

  private static int whole(JsonNode table, String key, int absent) {
    if (table.has(key) && !table.path(key).isInt()) {
      throw new Refusal(key + " is " + table.path(key) + ". Give a whole number, with no quotes.");
    }
    return table.path(key).asInt(absent);
  }
}
