package org.stoneley.plot.internal;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * Streams the frames of a looping GIF through the JDK's encoder. All share one table of colours:
 * the encoder would choose another for each frame, and they would flicker.
 */
final class GifWriter implements AutoCloseable {
  private static final String FORMAT = "javax_imageio_gif_image_1.0";

  private final ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
  private final ImageOutputStream stream;
  private final List<Color> colours;
  private final IndexColorModel table;
  private final int delay;

  /** The nearest of the colours to each with six bits of red, green and blue, or -1 if unknown. */
  private final short[] nearest = new short[1 << 18];

  private boolean started;

  /** Takes up to 256 colours, and each frame's time in hundredths of a second. */
  GifWriter(OutputStream out, List<Color> colours, int delay) throws IOException {
    this.colours = colours;
    this.delay = delay;
    int[] rgb = Arrays.copyOf(colours.stream().mapToInt(Color::getRGB).toArray(), 256);
    table = new IndexColorModel(8, rgb.length, rgb, 0, false, -1, DataBuffer.TYPE_BYTE);
    Arrays.fill(nearest, (short) -1);
    stream = new MemoryCacheImageOutputStream(out);
    writer.setOutput(stream);
    writer.prepareWriteSequence(null);
  }

  /** Takes a {@link Sheet}'s image, whose bytes are blue, green and red. */
  void add(BufferedImage sheet) throws IOException {
    BufferedImage frame =
        new BufferedImage(
            sheet.getWidth(), sheet.getHeight(), BufferedImage.TYPE_BYTE_INDEXED, table);
    byte[] bgr = bytes(sheet);
    byte[] indices = bytes(frame);
    for (int n = 0; n < indices.length; n++) {
      indices[n] = index(bgr[3 * n + 2] & 0xff, bgr[3 * n + 1] & 0xff, bgr[3 * n] & 0xff);
    }
    ImageWriteParam plain = writer.getDefaultWriteParam();
    plain.setProgressiveMode(ImageWriteParam.MODE_DISABLED);
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(frame), plain);
    metadata.mergeTree(FORMAT, playing());
    writer.writeToSequence(new IIOImage(frame, null, metadata), plain);
    stream.flush();
    started = true;
  }

  /** A frame's delay, and on the first, Netscape's extension that makes a GIF loop without end. */
  private IIOMetadataNode playing() {
    IIOMetadataNode root = new IIOMetadataNode(FORMAT);
    root.appendChild(
        node(
            "GraphicControlExtension",
            Map.of(
                "disposalMethod", "none",
                "userInputFlag", "FALSE",
                "transparentColorFlag", "FALSE",
                "transparentColorIndex", "0",
                "delayTime", Integer.toString(delay))));
    if (!started) {
      IIOMetadataNode loop =
          node(
              "ApplicationExtension",
              Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"));
      loop.setUserObject(new byte[] {1, 0, 0});
      root.appendChild(new IIOMetadataNode("ApplicationExtensions")).appendChild(loop);
    }
    return root;
  }

  private static IIOMetadataNode node(String name, Map<String, String> attributes) {
    IIOMetadataNode node = new IIOMetadataNode(name);
    attributes.forEach(node::setAttribute);
    return node;
  }

  private byte index(int red, int green, int blue) {
    int key = (red >> 2) << 12 | (green >> 2) << 6 | (blue >> 2);
    if (nearest[key] < 0) {
      int least = Integer.MAX_VALUE;
      for (short n = 0; n < colours.size(); n++) {
        Color c = colours.get(n);
        int distance = gap(red, c.getRed()) + gap(green, c.getGreen()) + gap(blue, c.getBlue());
        if (distance < least) {
          least = distance;
          nearest[key] = n;
        }
      }
    }
    return (byte) nearest[key];
  }

  /** The squared distance from a channel's upper six bits, stretched so that white stays white. */
  private static int gap(int channel, int other) {
    int gap = (channel >> 2) * 255 / 63 - other;
    return gap * gap;
  }

  private static byte[] bytes(BufferedImage image) {
    return ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
  }

  @Override
  public void close() throws IOException {
    try (stream) {
      writer.endWriteSequence();
    } finally {
      writer.dispose();
    }
  }
}
