package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private final StringWriter text = new StringWriter();

  @Test
  void aLogOfAnHourStaysShortAndGivesTheTimeLeft() {
    ProgressLine line = new ProgressLine(new PrintWriter(text), false);
    for (int step = 1; step <= 40_000; step++) {
      line.update(step, 40_000, 0.1 * step, 0.1 * (40_000 - step));
    }
    assertThat(text.toString().lines().toList())
        .hasSizeBetween(10, 30)
        .startsWith("step 1 of 40,000 (0%), 1 h 6 min left")
        .endsWith("step 40,000 of 40,000 (100%), 0 s left");
  }

  @Test
  void aSlowStartDoesNotLengthenTheTimeLeft() {
    ProgressLine line = new ProgressLine(new PrintWriter(text), false);
    line.update(0, 30);
    line.update(0.001, 30.1);
    line.update(0.25, 31.5);
    assertThat(text.toString().lines()).containsExactly("25%, 4.5 s left");
  }

  @Test
  void aTerminalKeepsOneLine() {
    ProgressLine line = new ProgressLine(new PrintWriter(text), true);
    line.update(1, 4, 1, 75);
    line.update(2, 4, 2, 2.54);
    assertThat(text.toString())
        .doesNotContain("\n")
        .contains("1 min 15 s left\r")
        .endsWith("\rstep 2 of 4 (50%), 2.5 s left");
  }
}
