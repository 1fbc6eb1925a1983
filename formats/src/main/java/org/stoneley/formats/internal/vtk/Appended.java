package org.stoneley.formats.internal.vtk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.stoneley.base.internal.AtomicFile;

/**
 * Writes a VTK XML file whose arrays follow the XML as raw bytes, which VTK calls appended data.
 */
final class Appended {
  private record Array(int count, long bytes, ObjIntConsumer<ByteBuffer> put) {}

  private final List<Array> arrays = new ArrayList<>();
  private long offset;

  /** Returns the array's XML element. The type's name ends in its bits. */
  String add(String type, String attributes, int count, ObjIntConsumer<ByteBuffer> put) {
    String xml =
        "<DataArray type=\"%s\" %s format=\"appended\" offset=\"%s\"/>"
            .formatted(type, attributes, offset);
    arrays.add(
        new Array(count, count * Long.parseLong(type.replaceAll("\\D", "")) / Byte.SIZE, put));
    offset += Long.BYTES + arrays.getLast().bytes;
    return xml;
  }

  void write(Path file, String type, String body) {
    String head =
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <VTKFile type="%s" version="1.0" byte_order="LittleEndian" header_type="UInt64">
        %s  <AppendedData encoding="raw">_\
        """
            .formatted(type, body);
    AtomicFile.write(
        file,
        out -> {
          out.write(head.getBytes(UTF_8));
          ByteBuffer block = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
          for (Array array : arrays) {
            block.putLong(array.bytes);
            for (int n = 0; n < array.count; n++) {
              array.put.accept(block, n);
              if (block.remaining() < 2 * Long.BYTES) {
                out.write(block.array(), 0, block.position());
                block.clear();
              }
            }
          }
          out.write(block.array(), 0, block.position());
          out.write("\n  </AppendedData>\n</VTKFile>\n".getBytes(UTF_8));
        });
  }
}
