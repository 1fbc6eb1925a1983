package org.stoneley.plot;

import java.nio.file.Path;
import java.util.List;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.ForwardingListener;
import org.stoneley.plot.internal.PlotSaver;
import org.stoneley.plot.internal.RunMovies;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Shot;
import org.stoneley.waves.Agreement;
import org.stoneley.waves.Illustrator;
import org.stoneley.waves.Plan;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Slice;
import org.stoneley.waves.internal.output.RunFolder;

/**
 * Draws the pictures of a run's directory: the model, the snapshots and their movies, the maps, the
 * traces and a globe's record section. Where the machine cannot draw, the run gets one warning and
 * goes on.
 *
 * <pre>{@code
 * simulation.output(out).listener(new RunPlots().into(out, Listener.LOG)).run();
 * Survey.of(simulation).output(shots).illustrator(new RunPlots()).run();
 * }</pre>
 */
public final class RunPlots implements Illustrator {
  private static final long serialVersionUID = 1;

  /** It has no state, so one serves any number of runs. */
  public RunPlots() {}

  @Override
  public RunListener into(Path directory, Listener listener) {
    return new Drawing(directory, listener);
  }

  @Override
  public void draw(Agreement agreement, Path file, Listener listener) {
    var _ = Plot.of(agreement).trySave(file, listener);
  }

  @Override
  public void drawGeometry(Domain domain, List<Shot> shots, Path file, Listener listener) {
    var _ = Plot.geometry(domain, shots).trySave(file, listener);
  }

  @Override
  public void drawGather(Seismograms traces, Shot shot, Path file, Listener listener) {
    var _ = Plot.of(traces, shot).trySave(file, listener);
  }

  private static final class Drawing extends ForwardingListener implements RunListener {
    private final Path directory;
    private final RunListener next;
    private final PlotSaver saver;
    private final RunMovies movies;

    Drawing(Path directory, Listener listener) {
      super(listener);
      this.directory = directory;
      next = RunListener.of(listener);
      saver = new PlotSaver(listener::warning);
      movies = new RunMovies(directory, saver);
    }

    @Override
    public void planned(Plan plan) {
      next.planned(plan);
    }

    @Override
    public void progress(Progress progress) {
      next.progress(progress);
    }

    @Override
    public void model(Slice slice) {
      save(slice.name(), Plot.model(slice));
      next.model(slice);
    }

    @Override
    public void snapshot(Slice slice) {
      save(slice.name(), Plot.snapshot(slice));
      movies.add(slice);
      next.snapshot(slice);
    }

    @Override
    public void map(Slice slice) {
      save(slice.name(), Plot.map(slice));
      next.map(slice);
    }

    @Override
    public void finished(Seismograms traces) {
      movies.end();
      saveTraces(traces);
      if (RunFolder.isRun(directory)) {
        Plot.recordSection(traces, directory).ifPresent(plot -> save("record-section", plot));
      }
      next.finished(traces);
    }

    @Override
    public void failed(Seismograms traces) {
      movies.end();
      if (traces.times().length > 1) {
        saveTraces(traces);
      }
      next.failed(traces);
    }

    private void saveTraces(Seismograms traces) {
      save("traces", RunFolder.isRun(directory) ? Plot.of(traces, directory) : Plot.of(traces));
    }

    private void save(String name, Plot plot) {
      saver.save(directory.resolve(name + ".png"), plot::image);
    }
  }
}
