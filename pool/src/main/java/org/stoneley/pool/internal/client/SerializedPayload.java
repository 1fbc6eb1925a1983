package org.stoneley.pool.internal.client;

import java.io.IOException;
import java.io.NotSerializableException;
import java.util.HashSet;
import java.util.Set;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.grid.Serialization;

/**
 * A task or a piece of shared data, serialised to be sent to a pool node. It lists all the shared
 * data that the object reaches, which the node needs too.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SerializedPayload(byte[] bytes, Set<Part<?>> parts) {
  static SerializedPayload of(Object object, Backlog backlog) {
    Set<Part<?>> parts = new HashSet<>();
    try {
      byte[] bytes =
          Serialization.of(
              object,
              handle -> {
                Part<?> part = Part.of(handle, backlog);
                parts.add(part);
                parts.addAll(part.payload.parts());
              });
      return new SerializedPayload(bytes, parts);
    } catch (NotSerializableException e) {
      throw new Refusal(
          "A task or its data cannot be sent, because "
              + e.getMessage()
              + " is not Serializable. Give a lambda the type Task, and let it hold only serialisable values.");
    } catch (IOException e) {
      throw new Refusal("A task or its data cannot be sent: " + e);
    }
  }
}
