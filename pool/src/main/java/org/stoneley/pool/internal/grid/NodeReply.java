package org.stoneley.pool.internal.grid;

import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pool node's answer to an application's {@link NodeRequest}, such as a task's result. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public sealed interface NodeReply extends Serializable {
  /** The jars that the node still lacks, and the shared data that it has. */
  record Bound(Set<String> missing, Set<Long> parts) implements NodeReply {}

  record Done() implements NodeReply {}

  /** The task goes on. Ask again. */
  record Running() implements NodeReply {}

  /** The node is busy, or is not this application's. Bind again. */
  record NotNow() implements NodeReply {}

  /** The node cannot hold what it was sent. */
  record Trouble(String cause) implements NodeReply {}

  /**
   * A task's result, or what it threw.
   *
   * @param failure the stack trace, if it threw
   */
  record Outcome(byte[] bytes, @Nullable String failure, double seconds) implements NodeReply {}
}
