package org.stoneley.parallel.internal.transport;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

/** Serialises objects for messages to the other ranks of the same program, and reads them back. */
public final class Parcels {
  private Parcels() {}

  public static byte[] wrap(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new IllegalArgumentException("Only serializable objects can be sent: " + e, e);
    }
    return bytes.toByteArray();
  }

  public static Object unwrap(byte[] bytes) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("Another rank's object cannot be read: " + e, e);
    }
  }
}
