package org.stoneley.compute.internal.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Results that are slow to make, kept in files named by a hash of all that they depend on. A cache
 * that is damaged or cannot be written costs only time.
 */
public record DiskCache(Path folder) {
  private static final int DIGEST_BYTES = 32;

  /** The user's cache: STONELEY_CACHE, or else {@code stoneley} in the usual folder for caches. */
  public static DiskCache standard(Map<String, String> variables) {
    // An empty variable counts as unset, or it would name the root or the working directory.
    String own = variables.getOrDefault("STONELEY_CACHE", "");
    String caches = variables.getOrDefault("XDG_CACHE_HOME", "");
    Path usual =
        caches.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(caches);
    return new DiskCache(own.isEmpty() ? usual.resolve("stoneley") : Path.of(own));
  }

  /** The stored value of a key, which is made and stored if it is absent. */
  public byte[] get(String key, Supplier<byte[]> make) {
    Path file = folder.resolve(HexFormat.of().formatHex(digest(key.getBytes(UTF_8))) + ".v1");
    return read(file)
        .orElseGet(() -> {
          byte[] value = make.get();
          write(file, value);
          return value;
        });
  }

  /** A file is a digest and then the value, since a driver may crash on a damaged image. */
  private static Optional<byte[]> read(Path file) {
    try {
      byte[] stored = Files.readAllBytes(file);
      byte[] value =
          Arrays.copyOfRange(stored, Math.min(DIGEST_BYTES, stored.length), stored.length);
      return Arrays.equals(digest(value), Arrays.copyOf(stored, DIGEST_BYTES))
          ? Optional.of(value)
          : Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** Two processes may write one file at once. The digest shows any mixture as absent. */
  private void write(Path file, byte[] value) {
    try {
      Files.createDirectories(folder);
      Files.write(
          file,
          ByteBuffer.allocate(DIGEST_BYTES + value.length).put(digest(value)).put(value).array());
    } catch (IOException _) {
      // The next run makes the value again.
    }
  }

  private static byte[] digest(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("Every Java has SHA-256", e);
    }
  }
}
