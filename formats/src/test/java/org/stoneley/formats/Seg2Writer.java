package org.stoneley.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes small SEG-2 files for tests. Each string is a keyword and its values. */
public final class Seg2Writer {
  private final ByteOrder order;
  private final List<String> fileStrings;
  private final List<byte[]> traces = new ArrayList<>();

  public Seg2Writer(ByteOrder order, String... fileStrings) {
    this.order = order;
    this.fileStrings = List.of(fileStrings);
  }

  /** A blow into geophones 2 m apart from 0, whose channel c holds {@code level * c} throughout. */
  public static Path shot(
      Path file, int record, double source, int channels, double level, String... more) {
    Seg2Writer writer =
        new Seg2Writer(ByteOrder.LITTLE_ENDIAN, "ACQUISITION_DATE 09/Jun/2017", "UNITS METERS");
    for (int channel = 1; channel <= channels; channel++) {
      List<String> strings =
          new ArrayList<>(
              List.of(
                  "CHANNEL_NUMBER " + channel,
                  "DELAY -0.01",
                  "RECEIVER_LOCATION " + 2 * (channel - 1),
                  "SAMPLE_INTERVAL 0.001",
                  "SHOT_SEQUENCE_NUMBER " + record,
                  "SOURCE_LOCATION " + source));
      strings.addAll(List.of(more));
      double[] values = new double[8];
      Arrays.fill(values, level * channel);
      writer.trace(4, values, strings.toArray(String[]::new));
    }
    return writer.write(file);
  }

  /** Adds a trace in the format with a code from 1 to 5. */
  public Seg2Writer trace(int code, double[] values, String... strings) {
    ByteBuffer data = ByteBuffer.allocate(8 * values.length + 4).order(order);
    for (int i = 0; i < values.length; i++) {
      switch (code) {
        case 1 -> data.putShort((short) values[i]);
        case 2 -> data.putInt((int) values[i]);
        case 3 -> putPacked(data, i, (int) values[i]);
        case 4 -> data.putFloat((float) values[i]);
        default -> data.putDouble(values[i]);
      }
    }
    int dataBytes = Math.ceilDiv(data.position(), 4) * 4;
    byte[] text = strings(List.of(strings));
    ByteBuffer block = ByteBuffer.allocate(32 + text.length + dataBytes).order(order);
    block.putShort((short) 0x4422).putShort((short) (32 + text.length));
    block.putInt(dataBytes).putInt(values.length).put((byte) code);
    traces.add(block.put(32, text).put(32 + text.length, data.array(), 0, dataBytes).array());
    return this;
  }

  private static void putPacked(ByteBuffer data, int sample, int value) {
    if (sample % 4 == 0) {
      data.putShort((short) 0);
    }
    int exponent = Math.max(0, 17 - Integer.numberOfLeadingZeros(Math.abs(value)));
    int group = sample / 4 * 10;
    data.putShort(group, (short) (data.getShort(group) | (exponent << (4 * (sample % 4)))));
    int magnitude = Math.abs(value) >> exponent;
    data.putShort((short) (value < 0 ? ~magnitude : magnitude));
  }

  private byte[] strings(List<String> strings) {
    ByteBuffer list = ByteBuffer.allocate(4096).order(order);
    for (String string : strings) {
      list.putShort((short) (string.length() + 3)).put(string.getBytes(ISO_8859_1)).put((byte) 0);
    }
    return Arrays.copyOf(list.array(), Math.ceilDiv(list.position() + 2, 4) * 4);
  }

  public Path write(Path file) {
    byte[] text = strings(fileStrings);
    int first = 32 + 4 * traces.size() + text.length;
    ByteBuffer all =
        ByteBuffer.allocate(first + traces.stream().mapToInt(t -> t.length).sum()).order(order);
    all.putShort((short) 0x3a55).putShort((short) 1);
    all.putShort((short) (4 * traces.size())).putShort((short) traces.size());
    all.put(new byte[] {1, 0, 0, 1, '\n', 0}).put(first - text.length, text).position(first);
    for (int t = 0; t < traces.size(); t++) {
      all.putInt(32 + 4 * t, all.position()).put(traces.get(t));
    }
    try {
      return Files.write(file, all.array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
