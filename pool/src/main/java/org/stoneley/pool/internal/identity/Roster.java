package org.stoneley.pool.internal.identity;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.Refusal;
import tools.jackson.core.JacksonException;

/**
 * The file of a pool's members: each name, with how many times it has been revoked. It is not in
 * the database, which only a running server can open.
 */
public record Roster(Path file) {
  private static final int VERSION = 1;

  private record Content(int version, SortedMap<String, Integer> members) {}

  public Set<String> names() {
    return read().keySet();
  }

  public Revocations revocations() {
    Map<String, Integer> revoked = read();
    revoked.values().removeIf(times -> times == 0);
    return new Revocations(revoked);
  }

  /** Puts a name on record, and returns the member that a credential issued now is for. */
  public Member enrol(String name) {
    return add(name, 0);
  }

  void revoke(String name) {
    var _ = add(name, 1);
  }

  private Member add(String name, int revocations) {
    // A file's lock keeps out other processes, and cannot be asked for twice within one.
    synchronized (Roster.class) {
      try (FileChannel lock =
              FileChannel.open(
                  file.resolveSibling(file.getFileName() + ".lock"),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.WRITE);
          FileLock _ = lock.lock()) {
        SortedMap<String, Integer> members = read();
        int generation = members.merge(name, revocations, Integer::sum);
        Disk.writeSecret(
            file,
            Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .writeValueAsBytes(new Content(VERSION, members)));
        return new Member(name, generation);
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot write " + file + ": " + e, e);
      }
    }
  }

  private SortedMap<String, Integer> read() {
    Content content;
    try {
      content = Json.MAPPER.readValue(Files.readAllBytes(file), Content.class);
    } catch (NoSuchFileException _) {
      return new TreeMap<>();
    } catch (IOException e) {
      throw new Refusal("Cannot read " + file + ": " + e);
    } catch (JacksonException _) {
      throw damaged();
    }
    if (content != null && content.version() > VERSION) {
      throw new Refusal(file + " is from a later Stoneley. Use that one.");
    }
    if (content == null
        || content.members() == null
        || content.members().values().stream().anyMatch(times -> times == null || times < 0)) {
      throw damaged();
    }
    return content.members();
  }

  private Refusal damaged() {
    return new Refusal(
        file + " is damaged. Restore it from a backup: it says which credentials are revoked.");
  }
}
