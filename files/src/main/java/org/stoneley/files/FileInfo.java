package org.stoneley.files;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Draft;
import org.stoneley.base.internal.PlainText;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.files.internal.Description;
import org.stoneley.files.internal.Page;
import org.stoneley.formats.BadInputException;

/**
 * Describes any file that Stoneley reads, a run's or an inversion's directory, or a standard Earth
 * model by its name. It reads all of it, and so shows that it is whole. It is immutable: each
 * setter returns a new one.
 *
 * <pre>{@code
 * FileInfo.Summary summary = FileInfo.of(Path.of("shot.segy")).describe();
 * String traces = summary.facts().get("traces");
 * summary.lines().forEach(System.out::println);
 * }</pre>
 */
public final class FileInfo {
  /** How many traces are listed, unless {@link #all} is set. */
  public static final int LISTED = 30;

  /** What a file holds. It is for people to read, and its wording may change. */
  public static final class Summary {
    private final SequencedMap<String, String> facts = new LinkedHashMap<>();
    private final List<String> lines = new ArrayList<>();

    private Summary() {}

    /** The facts by label, such as {@code format} and {@code traces}. */
    public SequencedMap<String, String> facts() {
      return Collections.unmodifiableSequencedMap(facts);
    }

    /** The whole description: the facts in columns, then any list of traces or textual header. */
    public List<String> lines() {
      return Collections.unmodifiableList(lines);
    }

    @Override
    public String toString() {
      return String.join("\n", lines);
    }
  }

  private final Path path;
  private final boolean all;
  private final Listener listener;

  private FileInfo(Path path, boolean all, Listener listener) {
    this.path = path;
    this.all = all;
    this.listener = listener;
  }

  /** Tells a file's kind by its name and its first bytes. */
  public static FileInfo of(Path path) {
    return new FileInfo(path, false, Listener.LOG);
  }

  /** Whether every trace is listed. */
  public FileInfo all(boolean all) {
    return new FileInfo(path, all, listener);
  }

  /** Who hears of what looks like a mistake in the file. The default is {@link Listener#LOG}. */
  public FileInfo listener(Listener listener) {
    return new FileInfo(path, all, listener);
  }

  /**
   * Reads the file. If a job was killed while it moved a result into place, that is finished first.
   *
   * @throws BadInputException if it is damaged, or of no kind that Stoneley reads
   */
  public Summary describe() {
    AtomicFile.refuseDraft(path);
    Draft.recover(path);
    ResultFolder.recover(path);
    Summary summary = new Summary();
    Page page =
        new Page() {
          @Override
          public void facts(Map<String, String> facts) {
            summary.facts.putAll(facts);
            summary.lines.addAll(PlainText.columns(facts));
          }

          @Override
          public void line(String text) {
            summary.lines.add(text);
          }
        };
    new Description(path, all ? Integer.MAX_VALUE : LISTED, page, listener::warning).print();
    return summary;
  }
}
