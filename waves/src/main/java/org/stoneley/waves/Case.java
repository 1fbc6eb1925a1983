package org.stoneley.waves;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.input.CaseFile;

/**
 * A validated case with all the files that it names. It does not change once read. It is
 * serialisable so that tasks can carry it to a pool; that form is not for storage.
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

  /** A case for each source, in their order. They share this one's model. */
  public List<Case> eachSource() {
    return IntStream.range(0, file.shots().size())
        .mapToObj(i -> new Case(file.onlySource(i)))
        .toList();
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

  CaseFile file() {
    return file;
  }
}
