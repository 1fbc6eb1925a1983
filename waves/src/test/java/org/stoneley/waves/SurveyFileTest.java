package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stoneley.waves.internal.input.Cases.edit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.Outside;
import org.stoneley.formats.internal.geometry.FieldGeometry;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.Cases;
import org.stoneley.waves.internal.output.RunFolder;
import org.stoneley.waves.internal.survey.FieldShots;
import org.stoneley.waves.internal.survey.SurveyFile;
import org.stoneley.waves.internal.survey.SurveyTraces;

class SurveyFileTest {
  @TempDir static Path folder;
  private static Survey.Result checked;
  private static Path segy;

  /** Stops a survey once so many shots are done, and keeps what it hears. */
  private static final class Stopper implements Listener {
    private final long last;
    private final List<Long> done = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();

    Stopper(long last) {
      this.last = last;
    }

    @Override
    public void notice(String message) {
      notices.add(message);
    }

    @Override
    public void progress(String stage, long count, long total) {
      if (stage.equals("shots") && done.add(count) && count == last) {
        throw new CancellationException();
      }
    }
  }

  private static Simulation line(String... edits) {
    return Simulation.of(Case.parse(edit(StreamerLine.CASE, edits), folder));
  }

  private static Survey into(String name, Simulation simulation) {
    return Survey.of(simulation).output(folder.resolve(name)).concurrent(false);
  }

  @BeforeAll
  static void run() {
    checked = into("checked", line().threads(1)).run();
    segy = checked.file().orElseThrow();
  }

  @Test
  void aShotThatWasNotCheckedIsThatOfACaseWrittenForIt() {
    Seismograms alone =
        line(
                "[survey]\nline = { start = [300, 0], end = [500, 0], count = 5 }",
                "",
                "[0, 40]",
                "[350, 40]",
                "moving = true",
                "",
                "start = [-100, 50], end = [-250, 50]",
                "start = [250, 50], end = [100, 50]")
            .threads(1)
            .tolerance(0.01)
            .verify(false)
            .run();
    assertThat(checked.measuredErrors().keySet()).containsExactly(0, 2, 4);
    assertThat(checked.measuredErrors().values()).allMatch(error -> error > 0 && error < 0.1);
    assertThat(new RunFolder(segy.resolveSibling("run.json")).describe())
        .containsEntry("checked shots", "3")
        .containsKeys("measured error", "largest errors");
    assertThat(checked.traces(1).names()).isEqualTo(alone.names());
    assertThat(Misfit.of(checked.traces(1), alone).worst()).isLessThan(0.1);
    assertThat(Misfit.of(checked.traces(2), alone).worst()).isGreaterThan(0.3);
  }

  @Test
  void segyioReadsTheGeometry() throws IOException, InterruptedException {
    List<Outside.Seen> traces = Outside.read("segyio", List.of(segy));
    assertThat(traces).hasSize(30);
    for (int t = 0; t < traces.size(); t++) {
      Outside.Seen trace = traces.get(t);
      int shot = t / 6;
      int channel = Math.min(t % 6, 4);
      double source = 300 + 50 * shot;
      double group = channel < 4 ? source - 100 - 50 * channel : 400;
      double unit = -trace.number("SourceGroupScalar");
      double height = -trace.number("ElevationScalar");
      assertThat(trace.number("TRACE_SEQUENCE_FILE")).isEqualTo(t + 1);
      assertThat(trace.number("FieldRecord")).isEqualTo(shot + 1);
      assertThat(trace.number("TraceNumber")).isEqualTo(channel + 1);
      assertThat(trace.number("SourceX") / unit).isEqualTo(source);
      assertThat(trace.number("GroupX") / unit).isEqualTo(group);
      assertThat(trace.number("SourceDepth") / height).isEqualTo(40);
      assertThat(trace.number("ReceiverGroupElevation") / height)
          .isEqualTo(channel < 4 ? -50 : -240);
      assertThat(trace.number("offset")).isEqualTo(group - source);
      assertThat(trace.number("CDP_X") / unit).isEqualTo((source + group) / 2);
      assertThat(trace.number("CDP")).isEqualTo(((source + group) / 2 - 175) / 25 + 1);
      assertThat(trace.number("TraceIdentificationCode"))
          .isEqualTo(List.of(11, 11, 11, 11, 14, 12).get(t % 6).doubleValue());
      assertThat(trace.samples()).containsExactly(checked.traces(shot).toArray()[t % 6]);
    }
  }

  @Test
  void itsOwnHeadersAsGeometryGiveTheSameSamples() {
    String spread = StreamerLine.CASE.replaceAll("(?s).*?(\\[\\[receivers.*)\\[solver.*", "$1");
    Simulation again =
        line(
            "line = { start = [300, 0], end = [500, 0], count = 5 }",
            "geometry = 'checked/survey.segy'",
            "position = [0, 40]",
            "",
            spread,
            "");
    assertThat(into("again", again.threads(1)).run().traces(3).toArray())
        .isDeepEqualTo(checked.traces(3).toArray());
    assertThatThrownBy(into("checked", again).force(true)::run)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("survey.segy");
  }

  @Test
  void aStoppedSurveyGoesOnWithTheSameBytesByOtherMeans() throws IOException {
    Path out = folder.resolve("stopped");
    assertThatThrownBy(into("stopped", line().threads(1)).listener(new Stopper(4))::run)
        .isInstanceOf(CancellationException.class);
    assertThat(out.resolve("survey.segy")).doesNotExist();
    assertThatThrownBy(into("stopped", line())::run).hasMessageContaining("`resume`");
    for (Simulation other :
        List.of(line().tolerance(0.2), line().verify(false), line("[500, 0]", "[504, 0]"))) {
      assertThatThrownBy(into("stopped", other).resume(true)::run)
          .hasMessageContaining("another case");
    }
    assertThatThrownBy(Survey.of(line()).shot(0).output(out).resume(true)::run)
        .hasMessageContaining("unfinished survey");

    Stopper heard = new Stopper(-1);
    Survey resumed = into("stopped", line()).resume(true).listener(heard);
    assertThat(resumed.runOn(Tasks.sequential()).measuredErrors())
        .isEqualTo(checked.measuredErrors());
    assertThat(heard.done).containsExactly(4L, 5L);
    assertThat(out.resolve("survey.segy")).hasSameBinaryContentAs(segy);
    try (var files = Files.list(out)) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .containsExactlyInAnyOrder("survey.segy", "run.json");
    }
    assertThat(resumed.run().measuredErrors()).isEqualTo(checked.measuredErrors());
    assertThat(heard.notices.getLast()).contains("done already");
  }

  @Test
  void anEarlierSurveyWaitsUntilTheNewOneIsWholeAndAPlanThatHasChangedStartsAgain()
      throws IOException {
    Path out = Files.createDirectory(folder.resolve("replaced"));
    Files.copy(segy, out.resolve("survey.segy"));
    Survey unchecked = into("replaced", line().threads(2).verify(false)).concurrent(true);
    assertThatThrownBy(unchecked.force(true)::run).hasMessageContaining("no part of an earlier");
    Files.copy(segy.resolveSibling("run.json"), out.resolve("run.json"));
    assertThatThrownBy(unchecked::run).hasMessageContaining("`force`");
    assertThatThrownBy(
            into("replaced", line().threads(1).spacing(45).order(4).verify(true)).force(true)::run)
        .isInstanceOf(InaccurateRunException.class);
    assertThat(out.resolve("survey.segy")).hasSameBinaryContentAs(segy);
    assertThatThrownBy(unchecked.force(true).listener(new Stopper(2))::run)
        .isInstanceOf(CancellationException.class);
    assertThat(out.resolve("stoneley-earlier-1/survey.segy")).hasSameBinaryContentAs(segy);

    Path progress = out.resolve("survey-progress.json");
    Files.writeString(
        progress,
        edit(Files.readString(progress), "\"plan_sha256\" : \"", "\"plan_sha256\" : \"0"));
    Stopper heard = new Stopper(-1);
    assertThat(unchecked.resume(true).listener(heard).run().measuredErrors()).isEmpty();
    assertThat(heard.notices.getFirst()).contains("computed again");
    assertThat(heard.done).startsWith(0L).endsWith(5L);
    assertThat(out.resolve("stoneley-earlier-1")).doesNotExist();
  }

  @Test
  void aShotThatLeftNoTracesHasDeadOnesAndAFileCutShortIsNotResumed() throws IOException {
    CaseFile file = Cases.parse(StreamerLine.CASE);
    SurveyTraces layout = new SurveyTraces(file.problem(), file.origin(), file.survey());
    Path out = Files.createDirectory(folder.resolve("dead"));
    try (SurveyFile partial = SurveyFile.create(out, layout)) {
      partial.write(1, checked.traces(1).toArray(), null);
      partial.finish();
    }
    FieldGeometry live = FieldShots.read(List.of(out.resolve("survey.segy")));
    assertThat(List.of(live.count(), live.record(0).number())).containsExactly(1, 2);
    try (SurveyFile again = SurveyFile.resume(out, layout)) {
      assertThat(again.missing()).containsExactly(0, 2, 3, 4);
    }
    Files.write(out.resolve("survey.partial"), new byte[4000]);
    assertThatThrownBy(() -> SurveyFile.resume(out, layout)).hasMessageContaining("cut short");
  }

  /** The far corner of the second shot's patch reflects from further out than any other point. */
  @Test
  void shotsAreOutlinedForThePlannerUnlessThePlanWouldThenRefuseOne() throws IOException {
    assertThat(plannedReceivers(line("count = 4", "count = 16"))).containsExactly(17, 3, 17, 3, 17);
    Files.writeString(
        folder.resolve("corner.csv"), "x,y,z\n0,0,0\n220,120,0\n9,0,0\n18,0,0\n27,0,0\n");
    String steep =
        edit(
            Cases.SEABED,
            "top = 100",
            "top = { point = [200, 100, 200], normal = [0.5, -0.5, 1] }",
            "[[sources]]",
            "[survey]\nfile = 'corner.csv'\n[[sources]]",
            "[50, 100, 40]",
            "[0, 0, 10]",
            "position = [300, 100, 50]",
            "moving = true\ngrid = { origin = [60, 0, 20], spacing = [60, 40, 0], shape = [3, 3, 1] }");
    assertThat(
            plannedReceivers(
                Simulation.of(Case.parse(steep, folder)).method(Method.FD).tolerance(0.3)))
        .containsOnly(10);
  }

  private static List<Integer> plannedReceivers(Simulation simulation) {
    SurveyDesign design = new SurveyDesign(simulation.setup(), false);
    return design.planned().file().survey().shots().asList().stream()
        .map(shot -> shot.receivers().size())
        .toList();
  }

  @Test
  void onRequestEveryShotIsMeasured() {
    Survey.Result all = into("all", line().threads(1).verify(true)).run();
    assertThat(all.measuredErrors()).hasSize(5).containsAllEntriesOf(checked.measuredErrors());
    assertThat(all.file().orElseThrow()).hasSameBinaryContentAs(segy);
  }

  @Test
  void whatOneFileCannotHoldIsRefusedBeforeAnyRun() {
    assertThatThrownBy(into("none", line("0.005", "0.04"))::run).hasMessageContaining("32767");
    assertThatThrownBy(into("none", line("duration = 0.5", "duration = 200"))::run)
        .hasMessageContaining("40001 samples");
    assertThatThrownBy(into("none", line("[survey]", "[survey]\nbin = 1e-8"))::run)
        .hasMessageContaining("a larger bin");
    assertThatThrownBy(into("none", line().formats(List.of("sac")))::run)
        .hasMessageContaining("`format`");
    assertThatThrownBy(
            into("none", line("[solver]", "[maps]\nquantities = ['pgv']\n[solver]"))::run)
        .hasMessageContaining("`each_source`");
    assertThatThrownBy(line()::run).hasMessageContaining("5 shots");
    assertThat(folder.resolve("none")).doesNotExist();
  }
}
