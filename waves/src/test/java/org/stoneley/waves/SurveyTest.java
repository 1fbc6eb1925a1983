package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Folders;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;

class SurveyTest {
  private static final Simulation TWO_SHOTS = WaterTank.twoShots();

  @TempDir Path folder;

  @Test
  void eachShotHasTheBitsOfItsOwnRunAndOnlyMissingOnesAreResumed() throws IOException {
    List<Long> heard = new ArrayList<>();
    Survey survey =
        Survey.of(TWO_SHOTS)
            .output(folder)
            .concurrent(false)
            .listener(
                new Listener() {
                  @Override
                  public void progress(String stage, long done, long total) {
                    heard.add(done);
                  }
                });
    Survey.Result result = survey.run();
    float[] second = survey.shot(1).run().trace("R.p");
    assertThat(result.failures()).isEmpty();
    assertThat(result.traces(1).trace("R.p")).containsExactly(second);
    assertThat(result.traces(0).trace("R.p")).isNotEqualTo(second);
    assertThat(heard).containsExactly(1L, 2L);
    assertThatThrownBy(survey::run)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("`force`");

    Folders.delete(result.directories().get(1));
    heard.clear();
    assertThat(survey.resume(true).runOn(Tasks.sequential()).traces(1).trace("R.p"))
        .containsExactly(second);
    assertThat(heard).containsExactly(2L);
  }

  @Test
  void aSurveyNeedsADirectoryAndAPoolTakesNoThreads() {
    assertThatThrownBy(Survey.of(TWO_SHOTS)::run).hasMessageContaining("`output`");
    assertThatThrownBy(
            () -> Survey.of(TWO_SHOTS.threads(2).output(folder)).runOn(Tasks.sequential()))
        .hasMessageContaining("`threads`");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void methodsAreComparedWithoutAFile() {
    Agreement agreement = MethodComparison.of(TWO_SHOTS, List.of(Method.FD, Method.KSPACE)).run();
    assertThat(agreement.runs().keySet()).containsExactly(Method.FD, Method.KSPACE);
    assertThat(agreement.worst())
        .isStrictlyBetween(0.0, 0.2)
        .isEqualTo(
            Misfit.of(agreement.runs().get(Method.KSPACE), agreement.runs().get(Method.FD))
                .worst());
    assertThat(agreement.inaccurate()).isEmpty();
    assertThatThrownBy(() -> MethodComparison.of(TWO_SHOTS, List.of(Method.FD, Method.FD)))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void aMachineWithNoCaseRunHasNotPassed() {
    assertThat(new MachineCheck.Report(List.of()).passed()).isFalse();
    assertThatThrownBy(MachineCheck.ofAll().device(0)::run)
        .hasMessageContaining("`backend = cuda`");
    assertThatThrownBy(MachineCheck.ofAll().backend("abacus")::run)
        .isInstanceOf(BadInputException.class);
  }
}
