package org.stoneley.waves;

import org.stoneley.base.Listener;
import org.stoneley.waves.internal.run.ShotCheck;

/**
 * Tells a survey's listener how its check goes: each pass over a group of shots is one stage. The
 * survey has given the plan and its warnings already.
 */
final class CheckProgress implements RunListener {
  private final Listener listener;
  private final int sample;
  private int pass;
  private long lastStep;
  private long earlierSteps;

  CheckProgress(Listener listener, int shots) {
    this.listener = listener;
    sample = Math.min(ShotCheck.GROUP, ShotCheck.sample(shots).size());
  }

  @Override
  public void notice(String message) {
    listener.notice(message);
  }

  @Override
  public void progress(Progress progress) {
    if (progress.pass() != pass) {
      earlierSteps = 0;
    } else if (progress.step() <= lastStep) {
      earlierSteps += progress.steps();
    }
    pass = progress.pass();
    lastStep = progress.step();
    long total = (long) sample * progress.steps();
    listener.progress(
        "checked shots, pass " + pass, Math.min(total, earlierSteps + lastStep), total);
  }
}
