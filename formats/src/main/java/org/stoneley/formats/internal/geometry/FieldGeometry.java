package org.stoneley.formats.internal.geometry;

import java.io.Serializable;

/** The field records of a survey, held compactly and spelled out one at a time. */
public interface FieldGeometry extends Serializable {
  /** One or more. */
  int count();

  /** A record, counted from 0 in the order in which the files first name it. */
  FieldRecord record(int index);

  /** Whether the format itself says that x is an easting and y a northing. */
  boolean isOnMap();
}
