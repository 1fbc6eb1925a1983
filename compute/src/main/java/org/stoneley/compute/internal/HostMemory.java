package org.stoneley.compute.internal;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How much memory the operating system would still give this process, and how much cache. */
public final class HostMemory {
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
    return cacheBytes(Path.of("/sys/devices/system/cpu/cpu0/cache"), threads);
  }

  static long cacheBytes(Path caches, int threads) {
    for (String index : List.of("index3", "index2")) {
      List<String> size = lines(caches.resolve(index).resolve("size"));
      List<String> cores = lines(caches.resolve(index).resolve("shared_cpu_map"));
      if (!size.isEmpty() && !cores.isEmpty()) {
        int sharers = new BigInteger(cores.getFirst().replace(",", ""), 16).bitCount();
        return 1024
            * Long.parseLong(size.getFirst().replace("K", ""))
            / Math.clamp(sharers, 1, threads);
      }
    }
    return 4 << 20;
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
