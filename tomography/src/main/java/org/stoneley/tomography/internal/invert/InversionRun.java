package org.stoneley.tomography.internal.invert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;

/**
 * Decides where an inversion works, so that its directory always holds one whole result. One that
 * replaces another works in a folder inside, and takes the other's place at its end.
 */
public record InversionRun(Folder folder, boolean force, boolean resume, Listener listener) {
  /** Refuses a directory whose results have not been given up, or that holds an input. */
  public void requireFree(InversionSettings settings, List<Path> inputs, Path startingModel) {
    Path out = folder.path();
    ResultFolder.recover(out);
    if (Files.isDirectory(folder.successor().path())) {
      if (!force && !resume) {
        throw new BadInputException(
            "%s holds results, and in %s an unfinished inversion that was to replace them. Continue it with `resume`, or start again with `force`."
                .formatted(out, folder.successor().path()));
      }
    } else {
      folder.requireOwn(settings.covariance(), settings.checkerboard() != 0);
    }
    if (!force && !resume && !folder.contents().isEmpty()) {
      String cure =
          folder.isInterrupted() ? "Continue it with `resume`" : "Choose another directory";
      throw new BadInputException(
          "%s holds results already, such as %s. %s, or replace them with `force`."
              .formatted(out, folder.contents().getFirst().getFileName(), cure));
    }
    Targets.requireFree(
        Stream.concat(Stream.of(folder.file("report.json")), folder.contents().stream())
            .distinct()
            .toList(),
        inputs,
        true);
    if (Targets.isSame(out, startingModel)) {
      throw new BadInputException(out + " is the starting model. Choose another directory.");
    }
  }

  /**
   * Runs the inversion, unless it is resumed and has finished already.
   *
   * @param in makes the inverter that works in a folder
   * @param write writes the result into that folder
   */
  public Optional<Result> run(Function<Folder, Inverter> in, BiConsumer<Result, Folder> write) {
    Path out = folder.path();
    Folder next = folder.successor();
    boolean fresh = !Files.exists(out);
    Predicate<Folder> isDone =
        work -> resume && work.isFinished() && in.apply(work).hasWritten(work);
    Function<Folder, Optional<Result>> solve =
        work -> {
          Result result = in.apply(work).run(resume);
          write.accept(result, work);
          return Optional.of(result);
        };
    try (ResultFolder claim = ResultFolder.claim(out);
        Shutdown.Registration _ =
            Shutdown.onStop(() -> listener.notice("Stopped. Give `resume` to go on."))) {
      boolean replacing = Files.isDirectory(next.path());
      if (!replacing && isDone.test(folder)) {
        folder.tidy();
        claim.finish();
        listener.notice(out + " is finished already.");
        return Optional.empty();
      }
      if (!replacing && (folder.contents().isEmpty() || (resume && folder.isInterrupted()))) {
        return solve.apply(folder);
      }
      if (!force && !replacing) {
        throw new BadInputException(
            out
                + " holds a finished inversion of other picks, another model or other settings. Choose another directory, or replace it with `force`.");
      }
      Optional<Result> result = Optional.empty();
      if (!isDone.test(next)) {
        // The folder tells a resumed run what is meant, before there is any checkpoint.
        next.create();
        result = solve.apply(next);
      }
      folder.succeed(claim);
      return result;
    } catch (BadInputException e) {
      // These go only if they are empty.
      next.path().toFile().delete();
      if (fresh) {
        out.toFile().delete();
      }
      throw e;
    }
  }
}
