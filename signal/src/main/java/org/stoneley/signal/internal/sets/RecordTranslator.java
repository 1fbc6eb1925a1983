package org.stoneley.signal.internal.sets;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.segy.SegySchema;

/** Rewrites one input's records in a {@link JoinedSchema}, matching headers by their labels. */
final class RecordTranslator {
  private record Match(HeaderField from, HeaderField to) {}

  private final Schema from;
  private final Schema to;
  private final List<Match> matches = new ArrayList<>();

  /** A header with the values of the fields that the input lacks. */
  private final ByteBuffer blank;

  private final float[] samples;
  private ByteBuffer buffer;

  RecordTranslator(Schema from, Schema to) {
    this.from = from;
    this.to = to;
    blank = to.allocate(1);
    buffer = from.allocate(0);
    samples = new float[from.sampleCount()];
    // What an older SEG-Y file keeps in the bytes of the delay's scalar must not become one.
    boolean stray = SegySchema.scalesDelay(to.custom()) && !SegySchema.scalesDelay(from.custom());
    for (HeaderField field : to.fields()) {
      counterpart(field.label())
          .filter(own -> own.count() == field.count() && !(stray && own.label().equals("SCALT")))
          .ifPresentOrElse(
              own -> matches.add(new Match(own, field)), () -> field.set(blank, 0, implied(field)));
    }
  }

  /** ProMAX has each coordinate as a double, such as SOU_XD, and as a float, SOU_X. */
  private Optional<HeaderField> counterpart(String label) {
    return from.field(label)
        .or(() -> from.field(label.replaceFirst("(_[XY])D$", "$1")))
        .or(() -> label.equals("TRID") ? from.field(HeaderField.KIND) : Optional.empty());
  }

  private double implied(HeaderField field) {
    Dimension axis = from.samples();
    double milliseconds = Double.isNaN(axis.seconds()) ? 1 : axis.seconds() * 1e3;
    return switch (field.label()) {
      case HeaderField.KIND, "TRID", "SCALT" -> 1;
      case "NS" -> (double) axis.length();
      case "DT" -> Math.rint(axis.delta() * milliseconds * 1e3);
      case "DELRT" -> axis.origin() * milliseconds;
      default -> 0;
    };
  }

  /** Room for so many of the input's records, which {@link #translate} then reads. */
  ByteBuffer buffer(int count) {
    buffer = buffer.capacity() < count * from.recordBytes() ? from.allocate(count) : buffer;
    return buffer;
  }

  void translate(int index, ByteBuffer records, int start, boolean withSamples) {
    int own = index * from.recordBytes();
    records.put(start, blank, 0, to.headerBytes());
    for (Match match : matches) {
      HeaderField field = match.to;
      if (match.from.format() == field.format()) {
        records.put(
            start + field.offset(),
            buffer,
            own + match.from.offset(),
            field.count() * field.format().bytes);
      } else {
        field.set(records, start, match.from.get(buffer, own));
      }
    }
    if (withSamples && from.encoding() == to.encoding()) {
      records.put(start + to.headerBytes(), buffer, own + from.headerBytes(), from.traceBytes());
    } else if (withSamples) {
      from.encoding().decode(buffer, own + from.headerBytes(), samples);
      to.encoding().encode(samples, records, start + to.headerBytes());
    }
  }
}
