package org.stoneley.cli;

import java.io.PrintWriter;
import org.stoneley.waves.Plan;
import org.stoneley.waves.RunListener;

/** Prints the plan, the messages and the progress of a survey. */
final class SurveyReport extends ConsoleListener implements RunListener {
  private final PrintWriter err;

  SurveyReport(PrintWriter err) {
    super(err);
    this.err = err;
  }

  @Override
  public void planned(Plan plan) {
    Show.facts(err, plan.describe());
  }
}
