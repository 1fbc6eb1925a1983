package org.stoneley.compute.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostMemoryTest {
  @TempDir Path root;

  @BeforeEach
  void eightMegabytesAreFree() throws IOException {
    write("proc/meminfo", "MemTotal: 9999 kB\nMemAvailable:    8000 kB\n");
  }

  @Test
  void anEnclosingGroupLimitsTheMemoryAndItsFileCacheIsFree() throws IOException {
    write("proc/self/cgroup", "0::/job/step\n");
    write("sys/fs/cgroup/job/step/memory.max", "max\n");
    write("sys/fs/cgroup/job/step/memory.current", "10\n");
    assertThat(HostMemory.onLinux(root)).isEqualTo(8000 * 1024);
    write("sys/fs/cgroup/job/memory.max", "5000\n");
    write("sys/fs/cgroup/job/memory.current", "3000\n");
    write("sys/fs/cgroup/job/memory.stat", "anon 2300\nactive_file 500\ninactive_file 200\n");
    assertThat(HostMemory.onLinux(root)).isEqualTo(2700);
  }

  @Test
  void versionOneGroupsCountToo() throws IOException {
    write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/\n");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
    write("sys/fs/cgroup/memory/memory.usage_in_bytes", "3000\n");
    write("sys/fs/cgroup/memory/memory.stat", "total_inactive_file 100\n");
    assertThat(HostMemory.onLinux(root)).isEqualTo(2100);
  }

  @Test
  void threadsSplitTheLargestCacheThatTheyShare() throws IOException {
    assertThat(HostMemory.cacheBytes(root, 1)).isEqualTo(4 << 20);
    write("index3/size", "32768K\n");
    write("index3/shared_cpu_map", "000000f0,0000000f\n");
    assertThat(HostMemory.cacheBytes(root, 2)).isEqualTo(16 << 20);
    assertThat(HostMemory.cacheBytes(root, 64)).isEqualTo(4 << 20);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
  }
}
