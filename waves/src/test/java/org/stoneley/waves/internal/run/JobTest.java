package org.stoneley.waves.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.stoneley.waves.internal.input.Cases.SEABED;
import static org.stoneley.waves.internal.input.Cases.edit;
import static org.stoneley.waves.internal.run.ToyScheme.SOUND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.TraceTable;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.Cases;
import org.stoneley.waves.internal.output.CheckpointFile;
import org.stoneley.waves.internal.output.Section;
import org.stoneley.waves.internal.output.TraceImport;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class JobTest {
  private static final String CASE =
      SEABED + "[snapshots]\ntimes = [0.1, 0.5, 0.9]\n[solver]\ncheckpoint_every = 111\n";

  @TempDir Path out;
  private final List<String> notices = new ArrayList<>();
  private final List<Section> sections = new ArrayList<>();
  private int stopAt = Integer.MAX_VALUE;

  @Test
  void writesTracesThatReadBackToTheSameBitsAndARecord() {
    TraceTable traces = run(CASE, SOUND, false, false).traces();
    TraceTable read = TraceImport.read(out);
    assertThat(read.names()).containsExactly("WET.p", "DRY.vx", "DRY.vy", "DRY.vz");
    assertThat(read.hasTimesOf(traces)).isTrue();
    assertThat(read.trace("DRY.vz")).hasSize(251).isEqualTo(traces.trace("DRY.vz"));
    assertThat(record().path("status").asString()).isEqualTo("done");
    assertThat(record().path("steps").asInt()).isEqualTo(515);
    assertThat(record().path("points").asInt()).isEqualTo(24);
    assertThat(record().path("loop_seconds").asDouble()).isPositive();
    assertThat(record().at("/case/receivers/1/record").asString()).isEqualTo("velocity");
    assertThat(out.resolve("checkpoint.bin")).doesNotExist();
  }

  @Test
  void snapshotsComeAtTheirTimesThroughTheSource() {
    run(CASE, SOUND, false, false);
    assertThat(sections).extracting(Section::name).last().isEqualTo("snapshots/pressure-y-0003");
    Section second = sections.get(1);
    assertThat(second.time()).isCloseTo(0.5, within(1e-9));
    assertThat(second.coordinates(1)).containsExactly(100);
    assertThat(second.coordinates(2)).hasSize(301).startsWith(0, 1).endsWith(300);
    assertThat(out.resolve("snapshots.pvd")).content().contains("snapshots/wavefield-0003.vti");
  }

  @Test
  void aResumedRunLeavesTheSameFiles() throws IOException {
    run(CASE, SOUND, false, false);
    Map<String, String> unbroken = contents();
    interrupt();
    assertThat(CheckpointFile.describe(out.resolve("checkpoint.bin")))
        .containsEntry("step", "222 of 515");
    run("# A comment\n" + edit(CASE, "= 111", "= 70\nthreads = 3"), SOUND, false, true);
    assertThat(notices).containsExactly("Resuming from step 222 of 515.");
    assertThat(record().path("resumed_from_step").asInt()).isEqualTo(222);
    Map<String, String> resumed = contents();
    resumed.remove("run.json");
    unbroken.remove("run.json");
    assertThat(resumed).hasSize(5).isEqualTo(unbroken);
  }

  @Test
  void resumingWithNoCheckpointStartsOverAndSaysSo() {
    stopAt = 60;
    assertThatThrownBy(() -> run(CASE, SOUND, false, false))
        .isInstanceOf(CancellationException.class);
    stopAt = Integer.MAX_VALUE;
    assertThat(run(CASE, SOUND, false, true).traces().length()).isEqualTo(251);
    assertThat(notices).singleElement().asString().contains("from the beginning");
  }

  @Test
  void resumingARunThatIsDoneGivesItsTracesAndChangesNothing() throws IOException {
    float[] first = run(CASE, SOUND, false, false).traces().trace("DRY.vy");
    Map<String, String> before = contents();
    assertThat(run(CASE, SOUND, false, true).traces().trace("DRY.vy")).isEqualTo(first);
    assertThat(notices).singleElement().asString().contains("already done");
    assertThat(contents()).isEqualTo(before);
    assertRefusedUntouched(
        () -> run(edit(CASE, "1700", "1701"), SOUND, false, true), "nothing to resume");
    assertRefusedUntouched(
        () -> run(CASE + "tolerance = 0.02", SOUND, false, true), "nothing to resume");
  }

  @Test
  void aHalfWrittenCheckpointIsIgnoredAndRemoved() throws IOException {
    interrupt();
    Path half = Files.writeString(out.resolve(".checkpoint.bin.part"), "STNLYCKP");
    Path mine = Files.writeString(out.resolve(".thesis.part"), "mine");
    run(edit(CASE, "checkpoint_every = 111", ""), SOUND, false, true);
    assertThat(notices).containsExactly("Resuming from step 222 of 515.");
    assertThat(half).doesNotExist();
    assertThat(mine).exists();
  }

  @Test
  void theRecordListsFilesAndShortCodes() {
    String named = edit(CASE, "DRY", "=Deep well 7");
    run(named + "format = 'mseed,sac'", SOUND, false, false);
    assertThat(record().path("files").valueStream())
        .hasSize(6)
        .allMatch(name -> Files.isRegularFile(out.resolve(name.asString())));
    String code = record().at("/short_codes/mseed/=Deep well 7").asString();
    assertThat(TraceImport.read(out.resolve("traces.mseed")).trace(code + ".vz"))
        .isEqualTo(TraceImport.read(out).trace("=Deep well 7.vz"));
    assertThat(out.resolve("traces.csv")).content().startsWith("time,WET.p,'=Deep well 7.vx");
  }

  @Test
  void progressRisesToTheLastStepWithNoTimeLeft() {
    List<Integer> steps = new ArrayList<>();
    List<Double> left = new ArrayList<>();
    RunObserver watcher =
        new RunObserver() {
          @Override
          public void progress(Advance advance) {
            steps.add(advance.step());
            left.add(advance.secondsLeft());
          }
        };
    run(CASE, SOUND, new RunDestination(out, false, false), watcher);
    assertThat(steps).isSorted().doesNotHaveDuplicates().endsWith(515);
    assertThat(left.removeLast()).isZero();
    assertThat(left).isNotEmpty().allMatch(seconds -> seconds > 0);
  }

  @Test
  void aCheckpointServesOnlyItsOwnRun() throws IOException {
    interrupt();
    assertRefusedUntouched(() -> run(CASE, SOUND, false, false), "`resume`");
    assertRefusedUntouched(
        () -> run(edit(CASE, "1700", "1701"), SOUND, true, true), "the case or a file");
    assertRefusedUntouched(
        () -> run(CASE + "spacing = 40", SOUND, false, true),
        "It had tolerance 0.03, spacing 50 m, order 2, time step 0.002 s");
  }

  @Test
  void aResumedRunGoesOnSavingCheckpoints() {
    interrupt();
    stopAt = 400;
    assertThatThrownBy(() -> run(edit(CASE, "checkpoint_every = 111", ""), SOUND, false, true))
        .isInstanceOf(CancellationException.class);
    assertThat(CheckpointFile.open(out.resolve("checkpoint.bin")).header().step())
        .isGreaterThan(222);
  }

  @Test
  void everyDamagedByteAndEveryCutIsNoticed() throws IOException {
    interrupt();
    Path file = out.resolve("checkpoint.bin");
    byte[] whole = Files.readAllBytes(file);
    for (int i = 0; i < whole.length; i += i < 20 || i > whole.length - 110 ? 1 : 97) {
      byte[] flipped = whole.clone();
      flipped[i] ^= 16;
      for (byte[] bytes : List.of(flipped, Arrays.copyOf(whole, i))) {
        Files.write(file, bytes);
        assertThatThrownBy(() -> CheckpointFile.open(file)).isInstanceOf(BadInputException.class);
      }
    }
    assertRefusedUntouched(() -> run(CASE, SOUND, false, true), "damaged");
  }

  @Test
  void forceReplacesOnlyARunsOwnFiles() throws IOException {
    run(CASE + "format = 'sac,mseed'", SOUND, false, false);
    assertThat(contents()).containsKey("traces.mseed");
    assertRefusedUntouched(() -> run(CASE, SOUND, false, false), "`force`");
    assertRefusedUntouched(
        () -> run(CASE + "format = 'segy'", SOUND, false, true), "nothing to resume");
    List<String> mine =
        List.of("notes.txt", "sac/mine.sac", "snapshots/mine.vti", "model-mine.png", "traces.sgy");
    for (String name : mine) {
      Files.writeString(out.resolve(name), "mine");
    }
    Files.writeString(out.resolve("snapshots/pressure-y-0009.png"), "stale");
    run(SEABED, SOUND, true, false);
    assertThat(contents()).containsKeys(mine.toArray(String[]::new)).hasSize(mine.size() + 2);
  }

  @Test
  void badInputLeavesEarlierResultsEvenWithForce() throws IOException {
    run(CASE, SOUND, false, false);
    assertRefusedUntouched(
        () -> run(CASE, new ToyScheme(-1, 1L << 50, 50), true, false), "of memory");
    assertRefusedUntouched(
        () -> run(edit(CASE, "times", "quantity = 'vz'\ntimes"), SOUND, true, false),
        "holds only pressure");
    assertRefusedUntouched(
        () -> run(edit(CASE, "0.004", "0.0040005") + "format = 'segy'", SOUND, true, false),
        "SEG-Y");
  }

  @Test
  void aBlowUpGivesStepAndPlaceAndKeepsTheSoundPart() {
    float[] sound = run(CASE, SOUND, false, false).traces().trace("WET.p");
    Outcome outcome = run(CASE + "format = 'segy'", new ToyScheme(300, 1000, 50), true, false);
    assertThat(outcome.failure().orElseThrow()).contains("step 327 of 515", "[10, 20, 30]");
    assertThat(TraceImport.read(out).trace("WET.p")).isEqualTo(Arrays.copyOf(sound, 127));
    assertThat(record().path("status").asString()).isEqualTo("failed");
    assertThat(CheckpointFile.open(out.resolve("checkpoint.bin")).header().step()).isEqualTo(222);
  }

  @Test
  void aBlowUpAtOnceLeavesTracesWithNoSamples() {
    Outcome outcome =
        run(CASE + "format = 'segy,sac,mseed'", new ToyScheme(0, 1000, 50), false, false);
    assertThat(outcome.traces().length()).isZero();
    assertThat(out.resolve("traces.csv")).content().startsWith("time,WET.p").hasLineCount(1);
  }

  @Test
  void twoRunsCannotShareADirectory() {
    RunObserver intruder =
        new RunObserver() {
          @Override
          public void snapshot(Section section) {
            run(CASE, SOUND, true, false);
          }
        };
    assertThatThrownBy(() -> run(CASE, SOUND, new RunDestination(out, false, false), intruder))
        .hasMessageContaining("Another run");
  }

  private void interrupt() {
    stopAt = 300;
    assertThatThrownBy(() -> run(CASE, SOUND, true, false))
        .isInstanceOf(CancellationException.class);
    stopAt = Integer.MAX_VALUE;
  }

  private void assertRefusedUntouched(ThrowingCallable action, String message) throws IOException {
    Map<String, String> before = contents();
    assertThatThrownBy(action).isInstanceOf(BadInputException.class).hasMessageContaining(message);
    assertThat(contents()).isEqualTo(before);
  }

  private Outcome run(String toml, Scheme scheme, boolean force, boolean resume) {
    return run(
        toml,
        scheme,
        new RunDestination(out, force, resume),
        new RunObserver() {
          @Override
          public void notice(String message) {
            notices.add(message);
          }

          @Override
          public void snapshot(Section section) {
            sections.add(section);
          }

          @Override
          public void progress(Advance advance) {
            if (advance.step() >= stopAt) {
              throw new CancellationException();
            }
          }
        });
  }

  private static Outcome run(String toml, Scheme scheme, RunDestination to, RunObserver observer) {
    CaseFile file = Cases.parse(toml);
    try (Job job = ToyScheme.job(file, "fd", scheme, Communicator.alone())) {
      return job.run(to, observer);
    }
  }

  private JsonNode record() {
    return JsonMapper.shared().readTree(out.resolve("run.json"));
  }

  private Map<String, String> contents() throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(out)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(out.relativize(file).toString(), Arrays.toString(Files.readAllBytes(file)));
      }
    }
    return contents;
  }
}
