package org.stoneley.imaging.internal.data;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.formats.internal.geometry.FieldGeometry;
import org.stoneley.formats.internal.geometry.FieldRecord;
import org.stoneley.formats.internal.geometry.FieldRecord.Point;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.imaging.internal.data.TraceHeaders.Header;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.problem.Models;
import org.stoneley.propagation.internal.problem.Siting;
import org.stoneley.signal.internal.sets.TraceSources;
import org.stoneley.waves.internal.input.ImagingFile;
import org.stoneley.waves.internal.survey.FieldLine;

/** Reads the files of a case's {@code [data]}, and places their shots in its model. */
public final class DataReader {
  /** A few traces may repeat a place. With under this share distinct, components are unmarked. */
  private static final double FEWEST_DISTINCT = 0.75;

  /** The traces of one shot share these. */
  private record Key(int record, Point source) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Read(Header header, float[] samples) {}

  private record Station(Point position, Recording recording) {}

  /** For the check of a 2D line. */
  private record Geometry(List<FieldRecord> records) implements FieldGeometry {
    @Override
    public int count() {
      return records.size();
    }

    @Override
    public FieldRecord record(int index) {
      return records.get(index);
    }

    @Override
    public boolean isOnMap() {
      return false;
    }
  }

  private final ImagingFile.Data keys;
  private final Siting siting;
  private final double surfaceLayer;
  private final Consumer<String> warnings;
  private final Map<Key, List<Read>> records = new LinkedHashMap<>();
  private final RecordedData.Triage triage = new RecordedData.Triage();
  private int crossline;

  private DataReader(ImagingFile file, Consumer<String> warnings) {
    this.warnings = warnings;
    keys = file.data();
    siting = new Siting(file.domain(), Models.within(file.model(), file.domain(), _ -> {}));
    surfaceLayer = file.model().grid().orElseThrow().spacing().z() / 2;
  }

  public static RecordedData read(ImagingFile file, Consumer<String> warnings) {
    try {
      return new DataReader(file, warnings).data();
    } catch (BadInputException e) {
      throw new BadInputException(file.data().place() + ": " + e.getMessage(), e);
    }
  }

  private RecordedData data() {
    // Only seismographs write SEG-2. So its sources are points, and its blows are not yet stacked.
    boolean seg2 =
        keys.files().stream()
            .allMatch(
                file -> Files.isRegularFile(file) && TraceFormat.of(file) == TraceFormat.SEG2);
    double interval;
    try (TraceSource source =
        Objects.requireNonNullElse(keys.stack(), seg2)
            ? TraceSources.stacked(keys.files())
            : TraceSources.joined(keys.files())) {
      interval = source.schema().samples().delta() * source.schema().samples().seconds();
      if (!(interval > 0)) {
        throw new BadInputException(
            source.path() + " gives no sample interval in time. Set it in the file's header.");
      }
      scan(source);
      source.warnings().forEach(warnings);
    }
    requireGeometry();
    List<ShotRecord> shots = new ArrayList<>();
    records.forEach((key, traces) -> shots.add(shot(shots.size() + 1, key, traces)));
    if (keys.files().size() > 1 && !seg2) {
      requireOneComponent();
    }
    if (crossline > 0) {
      warnings.accept(
          "%s traces of motion across the line are left out, since the case is 2D."
              .formatted(crossline));
    }
    shots.stream().flatMap(shot -> siting.doubts(shot.shot()).stream()).limit(1).forEach(warnings);
    RecordedData data = RecordedData.of(shots, interval, keys.wavelet() == null, triage.leftOut());
    data =
        keys.offsets().isEmpty()
            ? data
            : data.withOffsets(keys.offsets().getFirst(), keys.offsets().getLast());
    data =
        keys.times().isEmpty()
            ? data
            : data.withTimes(keys.times().getFirst(), keys.times().getLast());
    boolean points =
        siting.domain().is2D() && Objects.requireNonNullElse(keys.pointSources(), seg2);
    return points ? LineSources.from(data, siting) : data;
  }

  private void scan(TraceSource source) {
    Schema schema = source.schema();
    Inputs.requireHeap(source.path(), 2 * Float.BYTES * source.traces() * schema.sampleCount());
    var headers = new TraceHeaders(schema);
    TraceSources.scan(
        Communicator.alone(),
        source,
        true,
        (first, count, batch) -> {
          for (int t = 0; t < count; t++) {
            int at = t * schema.recordBytes();
            Header header = headers.read(batch, at, first + t);
            float[] samples = new float[schema.sampleCount()];
            schema.encoding().decode(batch, at + schema.headerBytes(), samples);
            if (!header.auxiliary() && triage.isLive(samples, header.dead())) {
              records
                  .computeIfAbsent(
                      new Key(header.record(), header.source()), _ -> new ArrayList<>())
                  .add(new Read(header, samples));
            }
          }
        });
  }

  private void requireGeometry() {
    if (records.isEmpty()) {
      return;
    }
    List<Header> headers =
        records.values().stream().flatMap(List::stream).map(Read::header).toList();
    boolean sources = headers.stream().map(Header::source).anyMatch(DataReader::isPlaced);
    boolean receivers = headers.stream().map(Header::receiver).anyMatch(DataReader::isPlaced);
    if (headers.stream().allMatch(h -> h.source().equals(h.receiver()))) {
      throw new BadInputException(
          "the traces' headers have no coordinates of sources and receivers. Write the geometry into them.");
    }
    // A shot may truly stand at 0, 0, and so may a well, but then the offsets say so too.
    if (!(sources && receivers) && !headers.stream().allMatch(DataReader::offsetAgrees)) {
      throw new BadInputException(
          "the coordinates of all %s are 0, which the traces' offsets do not bear out. Write the geometry into their headers."
              .formatted(sources ? "receivers" : receivers ? "sources" : "sources and receivers"));
    }
    if (siting.domain().is2D()) {
      List<FieldRecord> all = new ArrayList<>();
      records.forEach((key, traces) ->
          all.add(
              new FieldRecord(
                  key.record,
                  key.source,
                  traces.stream()
                      .map(t ->
                          new FieldRecord.Group(0, t.header.receiver(), FieldRecord.Sensor.UNKNOWN))
                      .toList())));
      FieldLine.requireAlongX(new Geometry(all), keys.frame(), keys.maxCrossline());
    }
  }

  /** Files that repeat each other's shots, with no trace marked, hold a component each. */
  private void requireOneComponent() {
    Set<List<Point>> layouts = new HashSet<>();
    int repeats = 0;
    for (List<Read> traces : records.values()) {
      List<Point> layout =
          traces.stream()
              .map(Read::header)
              .filter(header -> header.recording() == null)
              .flatMap(header -> Stream.of(header.source(), header.receiver()))
              .toList();
      repeats += layout.isEmpty() || layouts.add(layout) ? 0 : 1;
    }
    if (repeats > (1 - FEWEST_DISTINCT) * records.size()) {
      throw new BadInputException(
          "the files repeat %s shots with the same receivers, and no trace says which component it is. Mark each component in bytes 29-30, or give `stack = true` for repeated shots."
              .formatted(repeats));
    }
  }

  private static boolean isPlaced(Point point) {
    return point.x() != 0 || point.y() != 0;
  }

  /** To a metre, since SEG-Y's offsets are whole numbers. */
  private static boolean offsetAgrees(Header h) {
    double apart = Math.hypot(h.receiver().x() - h.source().x(), h.receiver().y() - h.source().y());
    return Math.abs(h.offset() - apart) <= 1;
  }

  private ShotRecord shot(int index, Key key, List<Read> traces) {
    Map<Station, Integer> numbers = new LinkedHashMap<>();
    traces.forEach(trace -> numbers.putIfAbsent(station(trace.header), numbers.size()));
    List<Receiver> receivers = new ArrayList<>();
    Shot shot;
    try {
      numbers.forEach((station, n) ->
          receivers.add(
              new Receiver(
                  "R" + (n + 1),
                  position(station.position, keys.overrides().receiverDepth()),
                  station.recording)));
      shot =
          siting.place(
              Shot.of(source(position(key.source, keys.overrides().sourceDepth())), receivers));
    } catch (BadValueException e) {
      throw new BadInputException(
          "shot %s (field record %s), %s Map coordinates need an origin, and source_depth and receiver_depth replace the file's elevations."
              .formatted(index, key.record, e.getMessage()),
          e);
    }
    if (siting.doubt(shot.sources().getFirst()).isPresent()
        || shot.receivers().stream()
            .allMatch(r -> Siting.doubt(r, siting::isOnFluidSurface).isPresent())) {
      throw new BadInputException(
          "shot %s (field record %s) has its source or its receivers on a fluid's free surface, where the pressure is always zero. Give source_depth and receiver_depth, or make the top absorbing."
              .formatted(index, key.record));
    }
    List<Integer> axes = siting.domain().axes();
    int[] firstRows = new int[receivers.size()];
    for (int r = 1; r < firstRows.length; r++) {
      firstRows[r] = firstRows[r - 1] + receivers.get(r - 1).recording().components(axes).size();
    }
    List<ShotRecord.Channel> channels = new ArrayList<>();
    for (Read trace : traces) {
      int r = Objects.requireNonNull(numbers.get(station(trace.header)));
      Receiver receiver = shot.receivers().get(r);
      int component =
          receiver.recording() == Recording.PRESSURE ? 0 : axes.indexOf(trace.header.axis());
      if (component < 0) {
        crossline++;
      } else {
        channels.add(
            ShotRecord.Channel.of(
                shot, receiver, firstRows[r] + component, trace.header.start(), trace.samples));
      }
    }
    long places = channels.stream().mapToInt(ShotRecord.Channel::row).distinct().count();
    if (places < FEWEST_DISTINCT * channels.size()) {
      throw new BadInputException(
          "shot %s (field record %s) has %s traces, but only %s differ in their place or their component. Mark each component in bytes 29-30, number repeated shots apart, and check the coordinates."
              .formatted(index, key.record, channels.size(), places));
    }
    return new ShotRecord(key.record, shot, channels);
  }

  private Station station(Header header) {
    Recording given =
        keys.overrides().recording() == null ? header.recording() : keys.overrides().recording();
    return new Station(
        header.receiver(),
        given == null
            ? siting.usualRecording(position(header.receiver(), keys.overrides().receiverDepth()))
            : given);
  }

  private Vec3 position(Point point, @Nullable Double depth) {
    Vec3 at = keys.frame().toDomain(point);
    at = siting.domain().is2D() ? Bounds.with(at, 1, 0) : at;
    return depth == null ? at : siting.belowSurface(Bounds.with(at, 2, depth));
  }

  /**
   * By default an air gun in water, a hammer or a vibrator on the ground, and a charge under it.
   */
  private Source source(Vec3 at) {
    // A wavelet that is to be estimated is replaced in each band.
    Wavelet wavelet = Objects.requireNonNullElseGet(keys.wavelet(), () -> Wavelet.ricker(1));
    String usual =
        siting.usualRecording(at) == Recording.PRESSURE
            ? "pressure"
            : at.z() < siting.domain().low().z() + surfaceLayer ? "force" : "explosion";
    return switch (Objects.requireNonNullElse(keys.source(), usual)) {
      case "pressure" -> Source.pressure(at, wavelet);
      case "force" -> new Source.Force(at, wavelet, new Vec3(0, 0, 1));
      default -> new Source.Moment(at, wavelet, 1, 1, 1, 0, 0, 0);
    };
  }
}
