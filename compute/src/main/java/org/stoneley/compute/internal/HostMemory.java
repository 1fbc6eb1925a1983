package org.stoneley.compute.internal;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** How much memory the operating system would still give this process, and how much cache. */
public final class HostMemory {
  private static final Path CACHES = Path.of("/sys/devices/system/cpu/cpu0/cache");

  private HostMemory() {}

  /** Free and reclaimable memory, within the limits of every enclosing control group. */
  public static long availableBytes() {
    if (Files.exists(Path.of("/proc/meminfo"))) {
      return onLinux(Path.of("/"));
    }
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    // macOS counts its file cache as used, and gives it up on demand.
    return System.getProperty("os.name").startsWith("Mac")
        ? system.getTotalMemorySize() / 4 * 3
        : system.getFreeMemorySize();
  }

  /** Each thread's share of the largest cache, or a typical share where the system does not say. */
  public static long cacheBytes(int threads) {
    return cacheBytes(CACHES, threads);
  }

  /** The second-level cache, or a typical one. */
  public static long coreCacheBytes() {
    return share(CACHES.resolve("index2"), 1).orElse(1L << 20);
  }

  static long cacheBytes(Path caches, int threads) {
    return share(caches.resolve("index3"), threads)
        .or(() -> share(caches.resolve("index2"), threads))
        .orElse(4L << 20);
  }

  private static Optional<Long> share(Path cache, int threads) {
    List<String> size = lines(cache.resolve("size"));
    List<String> cores = lines(cache.resolve("shared_cpu_map"));
    if (size.isEmpty() || cores.isEmpty()) {
      return Optional.empty();
    }
    int sharers = new BigInteger(cores.getFirst().replace(",", ""), 16).bitCount();
    long bytes = 1024 * Long.parseLong(size.getFirst().replace("K", ""));
    return Optional.of(bytes / Math.clamp(sharers, 1, threads));
  }

  static long onLinux(Path root) {
    long available = 1024 * entry(root.resolve("proc/meminfo"), "MemAvailable:");
    Path mounts = root.resolve("sys/fs/cgroup");
    for (String line : lines(root.resolve("proc/self/cgroup"))) {
      String[] columns = line.split(":", 3);
      boolean unified = columns[1].isEmpty();
      if (unified || columns[1].equals("memory")) {
        Path mount = unified ? mounts : mounts.resolve("memory");
        for (Path group = mount.resolve(columns[2].substring(1));
            group != null && group.startsWith(mount);
            group = group.getParent()) {
          available =
              Math.min(
                  available,
                  unified
                      ? room(group, "memory.max", "memory.current", "")
                      : room(group, "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"));
        }
      }
    }
    return Math.max(0, available);
  }

  private static long room(Path group, String limitFile, String usageFile, String prefix) {
    List<String> limit = lines(group.resolve(limitFile));
    List<String> usage = lines(group.resolve(usageFile));
    if (limit.isEmpty() || usage.isEmpty() || limit.getFirst().equals("max")) {
      return Long.MAX_VALUE;
    }
    Path stat = group.resolve("memory.stat");
    long cache = entry(stat, prefix + "active_file") + entry(stat, prefix + "inactive_file");
    return Long.parseLong(limit.getFirst()) - Math.max(0, Long.parseLong(usage.getFirst()) - cache);
  }

  private static long entry(Path file, String key) {
    return lines(file).stream()
        .map(line -> line.split("\\s+", -1))
        .filter(words -> words[0].equals(key))
        .mapToLong(words -> Long.parseLong(words[1]))
        .sum();
  }

  private static List<String> lines(Path file) {
    try {
      return Files.isReadable(file) ? Files.readAllLines(file) : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
