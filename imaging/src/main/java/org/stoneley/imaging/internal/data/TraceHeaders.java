package org.stoneley.imaging.internal.data;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.BinGrid;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.geometry.FieldRecord.Point;
import org.stoneley.formats.internal.segy.Scalar;
import org.stoneley.formats.internal.segy.SegySchema;
import org.stoneley.propagation.Receiver.Recording;

/** What imaging needs of a trace's header, in a data set of any format. */
final class TraceHeaders {
  private static final double FOOT = 0.3048;

  // SEG-Y's codes for a trace's kind and for its unit.
  private static final int PRESSURE = 11;
  private static final int VERTICAL = 12;
  private static final int CROSSLINE = 13;
  private static final int INLINE = 14;
  private static final int LAST_ROTATED = 17;
  private static final int LAST_VIBRATOR = 21;
  private static final int METRES = 5;
  private static final int ACCELERATION = 7;

  /**
   * @param offset the level distance that it states
   * @param recording null if the header does not say
   * @param axis that of the motion that it records
   */
  record Header(
      int record,
      Point source,
      Point receiver,
      double offset,
      double start,
      @Nullable Recording recording,
      int axis,
      boolean dead,
      boolean auxiliary) {}

  private final Schema schema;
  private final Map<String, HeaderField> fields = new HashMap<>();
  private final double metres;
  private final boolean scalesDelay;

  /** The first that a trace states, in microseconds. */
  private double interval;

  TraceHeaders(Schema schema) {
    this.schema = schema;
    schema.fields().forEach(field -> fields.put(field.label(), field));
    // ProMAX has each coordinate as a double, such as SOU_XD, or only as a float, SOU_X.
    for (String label : List.of("SOU_X", "SOU_Y", "REC_X", "REC_Y")) {
      schema.field(label + "D").ifPresent(field -> fields.put(label, field));
    }
    metres = BinGrid.inFeet(schema.custom()) ? FOOT : 1;
    scalesDelay = SegySchema.scalesDelay(schema.custom());
  }

  Header read(ByteBuffer records, int at, long trace) {
    ToDoubleFunction<String> value =
        label ->
            Optional.ofNullable(fields.get(label)).map(field -> field.get(records, at)).orElse(0.0);
    ToDoubleFunction<String> length = label -> metres * value.applyAsDouble(label);
    int kind = (int) value.applyAsDouble("TRID");
    if (value.applyAsDouble("COUNIT") > 1) {
      throw new BadInputException(
          "trace %s gives its coordinates as angles. Project them to metres, as UTM does."
              .formatted(trace + 1));
    }
    if (kind > INLINE && kind <= LAST_ROTATED) {
      throw new BadInputException(
          "trace %s is a rotated component. Rotate the data back to x, y and z."
              .formatted(trace + 1));
    }
    boolean auxiliary =
        (kind > HeaderField.DEAD && kind < PRESSURE)
            || (kind > LAST_ROTATED && kind <= LAST_VIBRATOR);
    boolean dead =
        kind == HeaderField.DEAD || value.applyAsDouble(HeaderField.KIND) == HeaderField.DEAD;
    if (!auxiliary && !dead) {
      requireOneInterval(value.applyAsDouble("DT"), trace);
    }
    double start =
        fields.containsKey("DELRT")
            ? Scalar.apply(
                    scalesDelay ? value.applyAsDouble("SCALT") : 1, value.applyAsDouble("DELRT"))
                / 1e3
            : schema.samples().origin() * schema.samples().seconds();
    return new Header(
        (int) value.applyAsDouble("FFID"),
        new Point(
            length.applyAsDouble("SOU_X"),
            length.applyAsDouble("SOU_Y"),
            length.applyAsDouble("SOU_ELEV") - length.applyAsDouble("DEPTH")),
        new Point(
            length.applyAsDouble("REC_X"),
            length.applyAsDouble("REC_Y"),
            length.applyAsDouble("REC_ELEV")),
        Math.abs(length.applyAsDouble("OFFSET")),
        start,
        recording(kind, (int) value.applyAsDouble("TRUNIT")),
        kind == INLINE ? 0 : kind == CROSSLINE ? 1 : 2,
        dead,
        auxiliary);
  }

  private void requireOneInterval(double own, long trace) {
    interval = interval == 0 ? own : interval;
    if (own != 0 && own != interval) {
      throw new BadInputException(
          "trace %s has samples %s microseconds apart, and an earlier one %s. Resample them to one interval."
              .formatted(trace + 1, (long) own, (long) interval));
    }
  }

  private static @Nullable Recording recording(int kind, int unit) {
    if (kind < VERTICAL || kind > INLINE) {
      return kind == PRESSURE ? Recording.PRESSURE : null;
    }
    return unit == METRES
        ? Recording.DISPLACEMENT
        : unit == ACCELERATION ? Recording.ACCELERATION : Recording.VELOCITY;
  }
}
