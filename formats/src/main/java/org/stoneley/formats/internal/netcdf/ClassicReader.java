package org.stoneley.formats.internal.netcdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.netcdf.NetCdf.Variable;

/** Reads the classic, 64-bit offset and 64-bit data formats. */
final class ClassicReader {
  /** Bytes of each type: byte, char, short, int, float, double, then the unsigned and 64-bit. */
  private static final int[] WIDTH = {0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};

  private record Dimension(String name, int length) {}

  private record Stored(
      String name, List<Dimension> shape, Map<String, String> attributes, int type, long begin) {
    boolean hasRecords() {
      return !shape.isEmpty() && shape.getFirst().length() == 0;
    }

    /** The values in one record, or all of them if there are no records. */
    int slab() {
      return shape.stream().mapToInt(d -> Math.max(d.length(), 1)).reduce(1, Math::multiplyExact);
    }

    long bytes() {
      return (long) slab() * WIDTH[type];
    }
  }

  private final ByteBuffer in;
  private final int version;

  private ClassicReader(ByteBuffer in) {
    this.in = in;
    version = in.getInt() & 0xff;
  }

  static NetCdf read(Path file) {
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.size() > Integer.MAX_VALUE) {
        throw new BadInputException(file + " is over the limit of 2 GB. Cut out a region.");
      }
      return new ClassicReader(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()))
          .read();
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    } catch (BufferUnderflowException
        | IndexOutOfBoundsException
        | IllegalArgumentException
        | ArithmeticException e) {
      throw new BadInputException(
          file + ": this NetCDF file is cut short or damaged. Copy it again.", e);
    }
  }

  private NetCdf read() {
    int records = count();
    List<Dimension> dimensions = list(() -> new Dimension(text(), count()));
    Map<String, String> attributes = attributes();
    List<Stored> stored = list(() -> stored(dimensions));
    List<Stored> growing = stored.stream().filter(Stored::hasRecords).toList();
    // Records are padded to four bytes, unless they hold one variable alone.
    long stride =
        growing.size() == 1
            ? growing.getFirst().bytes()
            : growing.stream().mapToLong(variable -> (variable.bytes() + 3) / 4 * 4).sum();
    return new NetCdf(
        attributes,
        stored.stream()
            .filter(variable -> variable.type() != NetCdf.CHAR)
            .map(variable -> load(variable, variable.hasRecords() ? records : 1, stride))
            .toList());
  }

  private Stored stored(List<Dimension> dimensions) {
    String name = text();
    List<Dimension> shape = Stream.generate(() -> dimensions.get(count())).limit(count()).toList();
    Map<String, String> attributes = attributes();
    int type = in.getInt();
    in.position(in.position() + (version == 5 ? 8 : 4)); // The size, which the shape gives.
    return new Stored(name, shape, attributes, type, version == 1 ? in.getInt() : in.getLong());
  }

  private Variable load(Stored variable, int records, long stride) {
    int slab = variable.slab();
    int count = Objects.checkIndex(Math.multiplyExact(slab, records), in.limit());
    PrimitiveIterator.OfInt indices = IntStream.range(0, count).iterator();
    return new Packing(variable.attributes(), type(variable.type()), true)
        .unpack(
            variable.name(),
            variable.shape().stream().map(Dimension::name).toList(),
            count,
            () -> {
              int i = indices.nextInt();
              if (i % slab == 0) {
                in.position(Math.toIntExact(variable.begin() + i / slab * stride));
              }
              return number(variable.type());
            });
  }

  private static Packing.Type type(int code) {
    return switch (code) {
      case 5 -> Packing.Type.FLOAT;
      case 6 -> Packing.Type.DOUBLE;
      case 1, 3, 4, 10 -> Packing.Type.integer(WIDTH[code], true);
      case 7, 8, 9, 11 -> Packing.Type.integer(WIDTH[code], false);
      default -> throw new IllegalArgumentException("type " + code);
    };
  }

  private Map<String, String> attributes() {
    Map<String, String> attributes = new LinkedHashMap<>();
    list(() -> Map.entry(text(), attribute()))
        .forEach(e -> attributes.put(e.getKey(), e.getValue()));
    return attributes;
  }

  private String attribute() {
    int type = in.getInt();
    if (type == NetCdf.CHAR) {
      return text();
    }
    String numbers =
        Stream.generate(() -> Double.toString(number(type)))
            .limit(count())
            .collect(Collectors.joining(" "));
    align();
    return numbers;
  }

  private <T> List<T> list(Supplier<T> element) {
    in.getInt(); // The tag, which the place in the header implies.
    return Stream.generate(element).limit(count()).toList();
  }

  private double number(int type) {
    return switch (type) {
      case 1 -> in.get();
      case 3 -> in.getShort();
      case 4 -> in.getInt();
      case 5 -> in.getFloat();
      case 6 -> in.getDouble();
      case 7 -> Byte.toUnsignedInt(in.get());
      case 8 -> Short.toUnsignedInt(in.getShort());
      case 9 -> (double) Integer.toUnsignedLong(in.getInt());
      case 10 -> (double) in.getLong();
      case 11 -> Double.parseDouble(Long.toUnsignedString(in.getLong()));
      default -> throw new IllegalArgumentException("type " + type);
    };
  }

  private String text() {
    byte[] bytes = new byte[count()];
    in.get(bytes);
    align();
    return new String(bytes, UTF_8).replace("\0", "");
  }

  private int count() {
    return (int) Objects.checkIndex(version == 5 ? in.getLong() : in.getInt(), (long) in.limit());
  }

  private void align() {
    in.position((in.position() + 3) / 4 * 4);
  }
}
