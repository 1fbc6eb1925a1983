package org.stoneley.pool.internal;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * File helpers of the pool: secret files and directories that only their owner can read, and the
 * removal of temporary directories.
 */
public final class Disk {
  private Disk() {}

  /** Makes a directory that only its owner can enter. */
  public static Path privateDirectory(Path directory) throws IOException {
    return restrict(Files.createDirectories(directory), "rwx------");
  }

  /** Writes a file whole or not at all. Nobody else can read it at any moment. */
  public static void writeSecret(Path file, byte[] content) throws IOException {
    Path part = Files.createTempFile(file.toAbsolutePath().getParent(), ".", ".part");
    try {
      Files.write(
          restrict(part, "rw-------"), content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(part);
    }
  }

  public static void requireSecret(Path file) throws IOException {
    if (isPosix(file)
        && !PosixFilePermissions.toString(Files.getPosixFilePermissions(file)).endsWith("------")) {
      throw new Refusal(
          file + " holds a key, and other users may read it. Close it with chmod 600.");
    }
  }

  /** Removes what it can of a directory of ours. */
  public static void discard(Path directory) {
    try (Stream<Path> files = Files.walk(directory)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException | UncheckedIOException _) {
      // It holds nothing that matters.
    }
  }

  private static Path restrict(Path path, String mode) throws IOException {
    if (isPosix(path)) {
      return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }
    UserPrincipal user =
        path.getFileSystem()
            .getUserPrincipalLookupService()
            .lookupPrincipalByName(System.getProperty("user.name"));
    AclEntry.Builder all =
        AclEntry.newBuilder()
            .setType(AclEntryType.ALLOW)
            .setPrincipal(user)
            .setPermissions(AclEntryPermission.values());
    if (Files.isDirectory(path)) {
      all.setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT);
    }
    return Files.setAttribute(path, "acl:acl", List.of(all.build()));
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
