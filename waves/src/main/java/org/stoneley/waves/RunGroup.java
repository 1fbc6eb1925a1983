package org.stoneley.waves;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.stoneley.base.internal.Folders;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.output.RunDirectory;
import org.stoneley.waves.internal.output.RunFolder;

/**
 * Runs in folders of one directory that make one result: the shots of a survey, or the methods of a
 * comparison. They are replaced together, so old and new runs are never mixed.
 *
 * @param isMember tells the folder of such a run by its name
 * @param summaries the files that are made from all the runs
 */
record RunGroup(Path directory, Predicate<String> isMember, List<String> summaries) {
  /** Whether each run here that is done is the result of the simulation for its folder. */
  boolean isBegunBy(Map<Path, Simulation> simulations) {
    return members()
        .filter(
            member -> ShotOutcome.endedIn(member).filter(run -> run.failure() == null).isPresent())
        .allMatch(member ->
            simulations.containsKey(member) && isResultOf(simulations.get(member), member));
  }

  private static boolean isResultOf(Simulation simulation, Path member) {
    try {
      var _ = simulation.output(member).resume(true).run();
      return true;
    } catch (BadInputException anotherRun) {
      return false;
    }
  }

  /** Refuses what any of the runs would. */
  void requireUsable(List<Path> members, boolean force, boolean resume, List<Path> inputs) {
    ResultFolder.recover(directory);
    ResultFolder.requireApart(directory, files(), inputs);
    // Summaries with no run beside them are not those of a group that could go on.
    summaries.forEach(
        name -> Targets.requireFree(directory.resolve(name), force || (resume && hasWork())));
    List<Path> earlier = ResultFolder.earlierIn(directory);
    if (!force && !resume && !earlier.isEmpty() && ResultFolder.isClaimed(directory)) {
      throw new BadInputException(
          "%s holds unfinished runs, and the results that they were to replace are in %s. Go on with `resume`, or start again with `force`."
              .formatted(directory, earlier.getFirst()));
    }
    members.forEach(member -> run(member).requireUsable(force || resume, resume, inputs));
  }

  /** Locks the directory, and sets the earlier runs aside if they are to be replaced. */
  ResultFolder claim(boolean replacing) {
    ResultFolder claim = ResultFolder.claim(directory);
    try {
      if (replacing && !files().isEmpty()) {
        claim.begin(this::files, summaries, () -> Shutdown.isRequested() || hasWork());
      }
      return claim;
    } catch (RuntimeException e) {
      claim.close();
      throw e;
    }
  }

  /** Gives up the earlier runs if all the new ones are done. Otherwise it says where they are. */
  Optional<String> settle(ResultFolder claim, boolean done) {
    claim.finish(earlier -> done && !new RunGroup(earlier, isMember, summaries).files().isEmpty());
    return whereEarlier();
  }

  Optional<String> whereEarlier() {
    return ResultFolder.earlierIn(directory).stream()
        .findFirst()
        .map(earlier -> "The earlier results are kept in " + earlier + ".");
  }

  private boolean hasWork() {
    return members()
        .anyMatch(member -> RunFolder.isRun(member) || Files.exists(run(member).checkpoint()));
  }

  private List<String> files() {
    return Stream.concat(
            summaries.stream().filter(name -> Files.isRegularFile(directory.resolve(name))),
            members()
                .flatMap(member ->
                    Stream.concat(
                            run(member).files().stream(), ResultFolder.ownFilesIn(member).stream())
                        .map(name -> member.getFileName() + "/" + name)))
        .toList();
  }

  private Stream<Path> members() {
    return Folders.names(directory).stream().filter(isMember).map(directory::resolve);
  }

  private static RunDirectory run(Path member) {
    return new RunDirectory(member, List.of());
  }
}
