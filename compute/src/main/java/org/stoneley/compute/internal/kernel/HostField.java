package org.stoneley.compute.internal.kernel;

import java.lang.foreign.MemorySegment;

/** A field in the host's memory, which can fill a message with no array in between. */
public interface HostField extends Field {
  /** As {@link Field#read}, to the start of a segment. */
  void pack(Box part, MemorySegment values);

  /** As {@link Field#write}, from the start of a segment. */
  void unpack(Box part, MemorySegment values);
}
