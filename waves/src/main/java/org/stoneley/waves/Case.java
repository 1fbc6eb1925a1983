package org.stoneley.waves;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.CaseValues;

/**
 * A validated model with what is shot and recorded in it, from a case file or from a program's
 * values. It never changes.
 *
 * {@snippet :
 * Case fromFile = Case.read(Path.of("quake.toml"));
 * Case fromValues = Case.of(model, domain, TimeAxis.of(1.5, 0.004), shot);
 * }
 *
 * <p>It is serialisable so that tasks can carry it to a pool; that form is not for storage.
 */
public final class Case implements Serializable {
  private static final long serialVersionUID = 1;

  private final CaseFile file;

  private Case(CaseFile file) {
    this.file = file;
  }

  /**
   * Reads a case file.
   *
   * @throws BadInputException with the file, the place and the cure
   */
  public static Case read(Path file) {
    return new Case(CaseFile.read(file));
  }

  /**
   * Reads the text of a case file, whose paths are relative to {@code directory}.
   *
   * @throws BadInputException with the place and the cure
   */
  public static Case parse(String toml, Path directory) {
    return new Case(CaseFile.parse(toml, "case", directory));
  }

  /**
   * One shot in a model.
   *
   * @throws BadInputException if the model does not cover the domain, or a source or a receiver
   *     lies outside it or in a medium where it cannot act
   */
  public static Case of(VelocityModel model, Domain domain, TimeAxis time, Shot shot) {
    return of(model, new Acquisition(domain, time, List.of(shot)));
  }

  /**
   * All the shots of an acquisition, for a {@link Propagator} or a survey. They never fire
   * together, so a simulation refuses to run a case of several.
   *
   * @throws BadInputException as for one shot, with the shot's number
   */
  public static Case of(VelocityModel model, Acquisition acquisition) {
    return new Case(CaseValues.of(model, acquisition));
  }

  /**
   * The same case with other maps, as by the {@code [maps]} table of a case file. Its plan then
   * resolves the waves everywhere. Each run gives them by {@link Seismograms#map}.
   *
   * @param quantities among {@code pgv}, {@code peak_pressure} and {@code rms_pressure}
   * @param start the time from which they gather, in seconds
   */
  public Case withMaps(List<String> quantities, double start) {
    return new Case(file.withMaps(quantities, start));
  }

  /**
   * A case for each table of sources, or for each shot of a survey or an acquisition, in their
   * order. They share this one's model.
   */
  public List<Case> eachSource() {
    return IntStream.range(0, file.shotCount()).mapToObj(this::only).toList();
  }

  Case only(int shot) {
    return new Case(file.onlySource(shot));
  }

  /**
   * Whether it has a {@code [survey]} or an acquisition, which a {@link Survey} makes one file of.
   */
  public boolean isSurvey() {
    return file.survey() != null;
  }

  /** Facts for people to read, by label. Their wording may change. */
  public SequencedMap<String, String> describe() {
    return file.describe();
  }

  /** What is allowed but looks like a mistake, a sentence each. A plan repeats these. */
  public List<String> warnings() {
    return file.warnings();
  }

  /** Whether the case sets {@code verify = true}, so that a survey checks every shot. */
  public boolean asksForCheck() {
    return file.options().insistsOnCheck();
  }

  /** The files that the case names. */
  public List<Path> inputs() {
    return file.inputs();
  }

  /** The same case, for a propagator that is to plan for these shots. */
  Case plannedFor(List<Shot> shots) {
    return new Case(file.plannedFor(shots));
  }

  CaseFile file() {
    return file;
  }
}
