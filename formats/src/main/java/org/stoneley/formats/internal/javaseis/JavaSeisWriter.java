package org.stoneley.formats.internal.javaseis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.Parset;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSink;

/** Writes traces into an existing folder. That is no data set until one rank has called finish. */
public final class JavaSeisWriter implements TraceSink {
  /** An extent holds as many whole frames as fit in this, and at least one. */
  public static final long EXTENT_BYTES = 2_000_000_000;

  private final Path folder;
  private final Schema schema;
  private final Framework framework;
  private final Extents traces;
  private final Extents headers;

  public JavaSeisWriter(Path folder, Schema schema, Framework framework, long extentBytes) {
    this.folder = folder;
    this.schema = schema;
    this.framework = framework;
    long frame = framework.axes().getFirst().length();
    long slots =
        frame * Math.clamp(extentBytes / (frame * schema.traceBytes()), 1, framework.frames());
    traces = new Extents(List.of(folder), Extents.TRACES, slots * schema.traceBytes(), true);
    headers =
        new Extents(
            List.of(folder), Extents.HEADERS, Math.max(1, slots * schema.headerBytes()), true);
  }

  @Override
  public void write(long first, int count, ByteBuffer records) {
    framework.forEachRun(
        first,
        count,
        (slot, before, run) -> {
          int start = before * schema.recordBytes();
          pack(headers, slot, run, schema.headerBytes(), records, start);
          pack(traces, slot, run, schema.traceBytes(), records, start + schema.headerBytes());
        });
  }

  @Override
  public void sync() {
    traces.sync();
    headers.sync();
  }

  /**
   * Describes the traces, once all ranks have synced theirs. The file that makes the folder a data
   * set comes last.
   *
   * @param traceAxis it may differ from the framework's in all but its length
   */
  public void finish(String name, Dimension traceAxis) {
    long slots = framework.frames() * traceAxis.length();
    traces.finish(slots * schema.traceBytes());
    headers.finish(slots * schema.headerBytes());
    ByteBuffer map = ByteBuffer.allocate(4 * framework.frames()).order(ByteOrder.LITTLE_ENDIAN);
    map.asIntBuffer().put(framework.folds());
    AtomicFile.write(folder.resolve(JavaSeisReader.MAP), out -> out.write(map.array()));
    Parset folders =
        Parset.named("VirtualFolders")
            .with("NDIR", "int", 1)
            .with("FILESYSTEM-0", "string", ".,READ_WRITE")
            .with("Version", "string", "2006.2")
            .with("Header", "string", "VFIO org.javaseis.io.VirtualFolder 2006.2")
            .with("Type", "string", "SS")
            .with("POLICY_ID", "string", "RANDOM")
            .with("GLOBAL_REQUIRED_FREE_SPACE", "long", 0);
    AtomicFile.write(folder.resolve(JavaSeisReader.FOLDERS), folders.toXml());
    store("Name.properties", "DescriptiveName", name);
    store(JavaSeisReader.STATUS, "HasTraces", "true");
    List<Dimension> axes = new ArrayList<>(framework.axes());
    axes.set(0, traceAxis);
    new FileProperties(schema, axes, ByteOrder.LITTLE_ENDIAN, true).write(folder);
  }

  @Override
  public void close() {
    traces.close();
    headers.close();
  }

  private void store(String file, String key, String value) {
    Properties properties = new Properties();
    properties.setProperty(key, value);
    AtomicFile.write(
        folder.resolve(file),
        out -> {
          ByteArrayOutputStream dated = new ByteArrayOutputStream();
          properties.store(dated, "JavaSeis File Properties 2006.3");
          // Without the line of the date, the same traces always make the same bytes.
          out.write(dated.toString(ISO_8859_1).replaceFirst("\n#.*", "").getBytes(ISO_8859_1));
        });
  }

  private void pack(Extents to, long slot, int count, int bytes, ByteBuffer records, int start) {
    ByteBuffer packed = to.buffer(count * bytes);
    for (int i = 0; i < count; i++) {
      packed.put(i * bytes, records, start + i * schema.recordBytes(), bytes);
    }
    to.move(slot * bytes, packed);
  }
}
