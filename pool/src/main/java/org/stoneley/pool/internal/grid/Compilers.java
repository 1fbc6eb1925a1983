package org.stoneley.pool.internal.grid;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;
import org.stoneley.pool.internal.PoolFailure;

/**
 * Keeps HotSpot's optimising compiler off the code that carries messages. Optimising it takes more
 * time from the tasks than it ever gives back. Ciphers and tasks are still optimised.
 */
final class Compilers {
  private static final String DIRECTIVE =
      """
      [{match: ["org/apache/ignite/*.*", "sun/security/ssl/*.*", "sun/net/www/*.*",
                "sun/net/httpserver/*.*", "org/stoneley/pool/internal/client/*.*",
                "org/stoneley/pool/internal/control/*.*", "org/stoneley/pool/internal/grid/*.*",
                "org/stoneley/pool/internal/server/*.*"],
        c2: {Exclude: true}}]
      """;

  private static boolean told;

  private Compilers() {}

  /** HotSpot holds only 50 directives, so a process gives this one once. */
  static synchronized void spareMessaging(Path scratch) {
    if (told) {
      return;
    }
    try {
      Path file =
          Files.writeString(Files.createDirectories(scratch).resolve("directive"), DIRECTIVE);
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              "compilerDirectivesAdd",
              new Object[] {new String[] {"\"" + file + "\""}},
              new String[] {String[].class.getName()});
      told = true;
    } catch (IOException | JMException e) {
      throw new PoolFailure("Cannot set up Java's compiler from " + scratch + ": " + e, e);
    }
  }
}
