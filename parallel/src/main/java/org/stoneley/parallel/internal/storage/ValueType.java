package org.stoneley.parallel.internal.storage;

/** The type of the elements of an array, with the bytes that one takes in its storage. */
public enum ValueType {
  BYTE(1),
  SHORT(2),
  INT(4),
  LONG(8),
  FLOAT(4),
  DOUBLE(8),
  OBJECT(8);

  public final int bytes;

  ValueType(int bytes) {
    this.bytes = bytes;
  }

  public boolean isWhole() {
    return this != FLOAT && this != DOUBLE && this != OBJECT;
  }
}
