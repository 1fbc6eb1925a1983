package org.stoneley.cli;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Every test that needs a live pool. As one class they run in one JVM, and so start one pool. It is
 * the longest class, and its name makes it start early.
 */
@ExtendWith(LivePool.Provider.class)
@Timeout(600)
@Tag("long")
class AllOfThePoolTest {
  @Nested
  class Access extends PoolAccess {}

  @Nested
  class Dashboard extends PoolDashboard {}

  @Nested
  class Faults extends PoolFaults {}

  @Nested
  class Modes extends PoolModes {}

  @Nested
  class Remote extends PoolRemote {}

  @Nested
  class Sharing extends PoolSharing {}
}
