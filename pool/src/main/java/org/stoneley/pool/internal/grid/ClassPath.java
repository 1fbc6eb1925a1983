package org.stoneley.pool.internal.grid;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.identity.PoolDirectory;

/**
 * An application's classes and libraries, as whole jars named by their SHA-256. Ignite's own class
 * loading serves no resource as a URL, so {@code ServiceLoader} would find nothing.
 */
public final class ClassPath {
  private static final long DIRECTORY_LIMIT = 100_000_000;
  private static final int FILE_LIMIT = 50_000;
  private static final Pattern NOT_IN_A_URI = Pattern.compile("[ \"<>\\[\\]\\\\^`{|}]");

  private final SequencedMap<String, Callable<byte[]>> jars = new LinkedHashMap<>();
  private final Set<Path> seen = new HashSet<>();

  private ClassPath() {}

  /** All that this loader and its parents read, in the order in which they search. */
  public static ClassPath of(ClassLoader loader) {
    List<Path> entries = new ArrayList<>();
    for (ClassLoader each = loader; each != null; each = each.getParent()) {
      if (each instanceof URLClassLoader urls) {
        entries.addAll(
            0,
            Stream.of(urls.getURLs())
                .flatMap(url -> file(Path.of(""), url.toString()).stream())
                .toList());
      }
    }
    entries.addAll(0, own());
    ClassPath path = new ClassPath();
    entries.forEach(path::add);
    return path;
  }

  /** This process's class path. */
  public static List<Path> own() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry).toAbsolutePath())
        .toList();
  }

  public static String hash(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }

  public List<String> hashes() {
    return List.copyOf(jars.keySet());
  }

  public byte[] jar(String hash) {
    try {
      byte[] bytes = Objects.requireNonNull(jars.get(hash)).call();
      if (!hash(bytes).equals(hash)) {
        throw new IOException("it has changed since the application started");
      }
      return bytes;
    } catch (Exception e) {
      throw new PoolFailure("A jar on the class path cannot be sent: " + e.getMessage(), e);
    }
  }

  private void add(Path entry) {
    if (!Files.exists(entry) || !seen.add(entry.normalize())) {
      return;
    }
    try {
      if (Files.isDirectory(entry)) {
        byte[] packed = pack(entry);
        jars.putIfAbsent(hash(packed), () -> packed);
        return;
      }
      try (JarFile jar = new JarFile(entry.toFile(), false)) {
        jars.putIfAbsent(hash(Files.readAllBytes(entry)), () -> Files.readAllBytes(entry));
        String others =
            jar.getManifest() == null
                ? null
                : jar.getManifest().getMainAttributes().getValue("Class-Path");
        for (String other : others == null ? new String[0] : others.strip().split("\\s+", -1)) {
          if (!other.isEmpty()) {
            file(entry, other).ifPresent(this::add);
          }
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw new Refusal(entry + " is on the class path, and cannot be sent to the pool: " + e);
    }
  }

  /** The file that a URL names, from a base. Java's loaders too pass over one that names none. */
  private static Optional<Path> file(Path base, String url) {
    try {
      URI uri =
          base.toUri()
              .resolve(
                  NOT_IN_A_URI
                      .matcher(url)
                      .replaceAll(c -> "%%%02X".formatted((int) c.group().charAt(0))));
      return "file".equalsIgnoreCase(uri.getScheme())
          ? Optional.of(Path.of(uri))
          : Optional.empty();
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  /** The same files give the same bytes, so that hosts' caches hold. */
  private static byte[] pack(Path directory) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      files =
          all.filter(Files::isRegularFile)
              .filter(file -> isPublic(directory, file))
              .limit(FILE_LIMIT + 1)
              .sorted()
              .toList();
    }
    if (files.size() > FILE_LIMIT
        || files.stream().mapToLong(file -> file.toFile().length()).sum() > DIRECTORY_LIMIT) {
      throw new Refusal(
          directory
              + " is on the class path, and has over 100 MB or 50,000 files. Keep the classes in a directory or jar of their own.");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setLevel(Deflater.BEST_SPEED);
      for (Path file : files) {
        ZipEntry entry =
            new ZipEntry(directory.relativize(file).toString().replace(File.separatorChar, '/'));
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        Files.copy(file, zip);
      }
    }
    return bytes.toByteArray();
  }

  /** A class path of "." must not give away hidden files, or a pool's keys. */
  private static boolean isPublic(Path directory, Path file) {
    return !(File.separator + directory.relativize(file)).contains(File.separator + ".")
        && !file.toString().endsWith(".credential")
        && !Files.exists(file.resolveSibling(PoolDirectory.SETTINGS));
  }
}
