package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** What a command did, run inside the test's process. */
record Ran(int status, String out, String err) {
  static Ran stoneley(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(Stream.of(args).map(Object::toString).toArray(String[]::new));
    return new Ran(status, out.toString(), err.toString());
  }

  Ran done() {
    assertThat(status).as(err).isZero();
    assertThat(err).doesNotContain("cannot be drawn");
    return this;
  }

  /** Asserts status 2, with one message that has the cause and no stack trace. */
  void refused(String cause) {
    assertThat(status).as(err).isEqualTo(2);
    assertThat(err).startsWith("error: ").contains(cause).doesNotContain("\tat ");
    assertThat(out).isEmpty();
  }
}
