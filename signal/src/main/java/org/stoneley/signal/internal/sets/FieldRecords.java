package org.stoneley.signal.internal.sets;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.parallel.Communicator;

/**
 * Keeps the field record numbers of joined inputs distinct. A shot whose number an earlier input
 * has used gets the next one above those of all inputs.
 *
 * <p>A record that was only split between files keeps its number. It is known by the same source
 * position and time, and by another lowest channel. The number 0 marks no record, and stays.
 */
final class FieldRecords {
  static final String LABEL = "FFID";

  private static final List<String> IDENTITY =
      List.of("SOU_XD", "SOU_YD", "SOU_X", "SOU_Y", "YEAR", "DAY", "HOUR", "MINUTE", "SEC");
  private static final int LISTED = 3;

  /** A record's number as it was given, with its source position and time. */
  private record Identity(long number, List<Double> facts) {}

  /** The traces of a record in one input. */
  private record Part(Identity identity, long lowestChannel) {}

  /** Its serial counts the renumbered shots from 1, and is 0 if it keeps its number. */
  private record Shot(int serial, Set<Long> lowestChannels) {}

  private record Change(Path input, long from) {}

  private final Set<Long> used = new HashSet<>();
  private final Map<Identity, Shot> shots = new HashMap<>();
  private final List<Change> changes = new ArrayList<>();

  /** For each input, the serials of the numbers that change. */
  private final List<Map<Long, Integer>> serials = new ArrayList<>();

  private long highest;

  /** Reads the headers of the next input. */
  void add(TraceSource source) {
    Map<Long, Integer> changed = new HashMap<>();
    for (Part part : parts(source).values()) {
      long number = part.identity.number;
      Shot shot = shots.get(part.identity);
      if (shot == null || !shot.lowestChannels.add(part.lowestChannel)) {
        boolean taken = !used.add(number);
        if (taken) {
          changes.add(new Change(source.path(), number));
        }
        shot = new Shot(taken ? changes.size() : 0, new HashSet<>(Set.of(part.lowestChannel)));
        shots.put(part.identity, shot);
      }
      if (shot.serial > 0) {
        changed.put(number, shot.serial);
      }
      highest = Math.max(highest, number);
    }
    serials.add(changed);
  }

  /** The number in the joined set, once every input has been added. */
  long number(int input, long given) {
    Integer serial = serials.get(input).get(given);
    return serial == null ? given : highest + serial;
  }

  Optional<String> warning() {
    if (changes.isEmpty()) {
      return Optional.empty();
    }
    String some =
        Stream.iterate(0, k -> k < Math.min(LISTED, changes.size()), k -> k + 1)
            .map(k ->
                "%s of %s is now %s"
                    .formatted(changes.get(k).from, changes.get(k).input, highest + k + 1))
            .collect(Collectors.joining(", "));
    return Optional.of(
        "Shots whose field record number an earlier input had used were renumbered: "
            + some
            + (changes.size() > LISTED ? ", and so on up to " + (highest + changes.size()) : "")
            + ".");
  }

  private static Map<Long, Part> parts(TraceSource source) {
    Schema schema = source.schema();
    Map<Long, Part> parts = new TreeMap<>();
    Optional<HeaderField> channel = schema.field("CHAN");
    schema
        .field(LABEL)
        .ifPresent(field ->
            TraceSources.scan(
                Communicator.alone(),
                source,
                false,
                (_, count, records) -> {
                  for (int i = 0; i < count; i++) {
                    int start = i * schema.recordBytes();
                    long number = field.whole(records, start);
                    long own = channel.isPresent() ? channel.get().whole(records, start) : 0;
                    Part known = parts.get(number);
                    if (number != 0 && (known == null || own < known.lowestChannel)) {
                      parts.put(
                          number,
                          new Part(new Identity(number, facts(schema, records, start)), own));
                    }
                  }
                }));
    return parts;
  }

  private static List<Double> facts(Schema schema, ByteBuffer records, int start) {
    return IDENTITY.stream()
        .map(label -> schema.field(label).map(field -> field.get(records, start)).orElse(0.0))
        .toList();
  }
}
