package org.stoneley.signal.internal.detect;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.base.Listener;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.task.Tasks;

/** A damaged miniSEED record is a gap in a search, and is refused elsewhere. */
class DamagedRecordTest {
  private static final int LENGTH = 256;

  /** What three Steim-1 frames hold at four differences a word. */
  private static final int SAMPLES = 4 * (13 + 15 + 15);

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  enum Harm {
    SAMPLE,
    HEADER,
    QUALITY,
    DATE,
    ENCODING,
    AFTER_NOISE,
    AFTER_CONTROL_HEADER;

    /** Harms the record at an offset. Filler takes the place of the one before. */
    void spoil(byte[] file, int at) {
      switch (this) {
        case SAMPLE -> file[at + 100]++;
        case QUALITY -> file[at + 6] = 'T';
        case DATE -> file[at + 22] = 100;
        case ENCODING -> file[at + 52] = 77;
        case HEADER, AFTER_NOISE, AFTER_CONTROL_HEADER -> Arrays.fill(file, at, at + 48, (byte) -1);
      }
      if (this == AFTER_NOISE || this == AFTER_CONTROL_HEADER) {
        String start = this == AFTER_NOISE ? "000003" : "000001V 0100018 2.408";
        ByteBuffer.wrap(file).put(at - LENGTH, "%-256s".formatted(start).getBytes(US_ASCII));
      }
    }
  }

  /** Steim-1 records at 1 Hz, each with the same samples. */
  private static byte[] records(int count) {
    ByteBuffer out = ByteBuffer.allocate(count * LENGTH);
    for (int r = 0; r < count; r++) {
      int second = r * SAMPLES;
      out.position(r * LENGTH).put("000001D A    00HHZXX".getBytes(US_ASCII));
      out.putShort((short) 2020).putShort((short) 1);
      out.put((byte) (second / 3600)).put((byte) (second / 60 % 60)).put((byte) (second % 60));
      out.put(new byte[3]).putShort((short) SAMPLES).putShort((short) 1).putShort((short) 1);
      out.putInt(1).putInt(0).putShort((short) 64).putShort((short) 48);
      out.putShort((short) 1000).putShort((short) 0).put(new byte[] {10, 1, 8, 0}).putLong(0);
      Random random = new Random(1);
      int last = 0;
      for (int i = 0; i < SAMPLES; i++) {
        if (i == 0) {
          out.putInt(0x01555555).putLong(0);
        } else if (out.position() % 64 == 0) {
          out.putInt(0x15555555);
        }
        int sample = i == 0 ? 0 : random.nextInt(-60, 60);
        out.put((byte) (sample - last));
        last = sample;
      }
      out.putInt(r * LENGTH + 72, last);
    }
    return out.array();
  }

  /** The records in which the middle of one is found. */
  private List<Integer> search(Path data) throws IOException {
    Path one = Files.write(folder.resolve("one.mseed"), records(1));
    Template template =
        Template.cut(
            "t", one, TraceFormat.readAny(one), Recordings.ZERO.plusSeconds(40), 90, null, _ -> {});
    Archive archive = new Archive(List.of(data), warnings::add);
    var found =
        new TemplateSearch(List.of(template), null, 0.9, Double.NaN, Double.NaN)
            .run(archive, Tasks.sequential(), Listener.ofWarnings(warnings::add)).stream()
                .map(hit -> (int) (Recordings.seconds(hit) / SAMPLES))
                .toList();
    archive.finish();
    return found;
  }

  @ParameterizedTest
  @EnumSource
  void itHidesOnlyItsOwnEvent(Harm harm) throws IOException {
    byte[] bytes = records(6);
    harm.spoil(bytes, 3 * LENGTH);
    Path file = Files.write(folder.resolve("data.mseed"), bytes);
    assertThat(search(file))
        .isEqualTo(harm.name().startsWith("AFTER") ? List.of(0, 1, 4, 5) : List.of(0, 1, 2, 4, 5));
    assertThat(warnings).singleElement().asString().contains("data.mseed, byte 768", "gap");
    assertThatThrownBy(() -> TraceFormat.readAny(file)).hasMessageContaining("byte 768");
  }

  @Test
  void aFileThatIsCutShortIsSearchedToItsEnd() throws IOException {
    byte[] bytes = Arrays.copyOf(records(3), 3 * LENGTH - 100);
    assertThat(search(Files.write(folder.resolve("data.mseed"), bytes))).containsExactly(0, 1);
    assertThat(warnings).singleElement().asString().contains("byte 512", "truncated");
  }

  @Test
  void aFileWithoutAnExtensionMayLoseItsFirstHeader() throws IOException {
    byte[] bytes = records(3);
    Harm.HEADER.spoil(bytes, 0);
    assertThat(search(Files.write(folder.resolve("XX.A.00.HHZ.D.2020.001"), bytes)))
        .containsExactly(1, 2);
    assertThat(warnings).singleElement().asString().contains("byte 0");
  }

  @Test
  void manyAreCounted() throws IOException {
    byte[] bytes = records(30);
    IntStream.range(0, 30).forEach(r -> Harm.SAMPLE.spoil(bytes, r * LENGTH));
    assertThat(search(Files.write(folder.resolve("data.mseed"), bytes))).isEmpty();
    assertThat(warnings).hasSize(21).last().asString().contains("30 damaged records");
  }
}
