package org.stoneley.pool.internal.grid;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.stoneley.pool.internal.identity.Member;

/** What an application asks of a node. Each can be sent again, if its reply is lost. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public sealed interface NodeRequest extends Serializable {
  /** Large things travel in pieces of this many bytes. */
  int PIECE = 4 << 20;

  String application();

  /** Makes the node this application's. Its class path is the jars with these hashes. */
  record Bind(String application, Member member, List<String> jars) implements NodeRequest {}

  /** Some bytes of a jar, by its hash, or of shared data, by their number. */
  record Piece(String application, boolean jar, String name, int offset, int total, byte[] bytes)
      implements NodeRequest {}

  /** Frees shared data. */
  record Forget(String application, Set<Long> parts) implements NodeRequest {}

  /** Interrupts a task. */
  record Cancel(String application, long task) implements NodeRequest {}

  /** Runs a task, or waits a while for it if it has begun. With no bytes it only waits. */
  record Run(String application, long task, byte[] bytes) implements NodeRequest {}
}
