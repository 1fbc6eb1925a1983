package org.stoneley.pool.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.pool.internal.control.ApplicationReport;
import org.stoneley.pool.internal.control.Change;
import org.stoneley.pool.internal.control.HostReport;
import org.stoneley.pool.internal.identity.Member;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.status.Machine;
import org.stoneley.pool.status.Needs;
import org.stoneley.pool.status.PoolStatus;
import org.stoneley.pool.status.TaskTally;

/** The server's decisions, with hosts and applications played by hand. */
class ServerStateTest {
  private static final Machine MACHINE = new Machine(2, 8000, 4000, 10, List.of(), "UTC", "Linux");
  private static final double TIMEOUT = 10;

  @TempDir Path folder;
  private final List<String> alive = new ArrayList<>(List.of("n1", "n2"));
  private Set<String> joined = Set.of("n1", "n2");
  private Set<String> shunned = Set.of();
  private Needs needs = Needs.NONE;
  private List<HostReport.Notice> notices = List.of();
  private Instant instant = Instant.parse("2026-01-05T12:00:00Z");
  private ServerState state;

  @BeforeEach
  void start() {
    state =
        new ServerState(
            new Store(folder, Store.MIGRATIONS),
            new Tokens("secret"),
            TIMEOUT,
            () -> instant,
            _ -> {});
    host(Map.of());
  }

  @AfterEach
  void stop() {
    state.close();
  }

  private HostReport.Orders host(Map<String, String> ended) {
    return state.hear(
        new HostReport(
            "desk",
            "run",
            MACHINE,
            alive.stream().map(id -> new HostReport.Node(id, 1, 0)).toList(),
            ended,
            notices,
            false),
        new Member("machines", 0));
  }

  private ApplicationReport.Grant report(String id, int demand, String... holding) {
    return state.hear(
        new ApplicationReport(
            id,
            id,
            needs,
            demand,
            false,
            Set.of(holding),
            Set.of(holding),
            shunned,
            new TaskTally(100, false, 78, 0, 22, 0, 0, 0, 0, 0),
            List.of(),
            0,
            null),
        new Member(id, 0));
  }

  private void tick() {
    state.tick(1, joined);
  }

  private void giveBothTo(String id) {
    tick();
    tick();
    report(id, 9);
    tick();
    assertThat(report(id, 9, "n1", "n2").nodes()).containsExactlyInAnyOrder("n1", "n2");
  }

  @Test
  void aNodeMovesOnlyOnceItsHolderHasLetGo() {
    giveBothTo("a");
    report("b", 9);
    tick();
    assertThat(report("a", 9, "n1", "n2").nodes()).containsExactly("n2");
    tick();
    assertThat(report("b", 9).nodes()).isEmpty();
    report("a", 9, "n2");
    tick();
    assertThat(report("b", 9).nodes()).containsExactly("n1");
  }

  @Test
  void anHeirHasAnotherNodeIfItsOwnIsInALongTask() {
    giveBothTo("a");
    report("b", 9);
    tick();
    assertThat(report("a", 9, "n1", "n2").nodes()).containsExactly("n2");
    tick();
    tick();
    assertThat(report("a", 9, "n1", "n2").nodes()).isEmpty();
    report("a", 9, "n1");
    tick();
    assertThat(report("b", 9).nodes()).containsExactly("n2");
    assertThat(report("a", 9, "n1").nodes()).containsExactly("n1");
  }

  @Test
  void aNodeThatAnApplicationCannotUseGoesToAnother() {
    giveBothTo("a");
    shunned = Set.of("n2");
    report("a", 9, "n1");
    tick();
    assertThat(report("a", 9, "n1").nodes()).containsExactly("n1");
    shunned = Set.of();
    report("b", 9);
    tick();
    assertThat(report("b", 9).nodes()).containsExactly("n2");
  }

  @Test
  void afterARestartNobodyTakesANodeBeforeItsHolderHasSpoken() {
    giveBothTo("a");
    stop();
    start();
    report("b", 1);
    tick();
    assertThat(report("b", 1).nodes()).isEmpty();
    assertThat(report("a", 9, "n1", "n2").nodes()).containsExactlyInAnyOrder("n1", "n2");
  }

  @Test
  void aNodeThatIsTakenBackFinishesItsTaskFirst() {
    giveBothTo("a");
    state.change(new Change.OfPolicy("desk", null, "1", null), "someone");
    assertThat(host(Map.of()).drained()).isEmpty();
    assertThat(report("a", 9, "n1", "n2").nodes()).containsExactly("n1");
    assertThat(host(Map.of()).drained()).isEmpty();
    report("a", 9, "n1");
    assertThat(host(Map.of()).drained()).containsExactly("n2");
    assertThat(host(Map.of()).nodes()).isOne();
  }

  @Test
  void anApplicationThatKillsItsNodeWaitsForTheReplacement() {
    giveBothTo("killer");
    alive.set(0, "n3");
    host(Map.of("n1", "it ended with status 9"));
    joined = Set.of("n2");
    tick();
    assertThat(report("killer", 9, "n1", "n2").lost())
        .containsExactly(Map.entry("n1", "it ended with status 9"));
    alive.set(1, "n4");
    host(Map.of("n2", "it ended with status 9"));
    report("killer", 9);
    report("other", 9);
    joined = Set.of("n3");
    tick();
    assertThat(report("killer", 9).nodes()).isEmpty();
    assertThat(report("other", 9).nodes()).containsExactly("n3");
  }

  @Test
  void afterARestartApplicationsKeepTheirNodesAndWhatWasDecided() {
    giveBothTo("a");
    report("b", 0);
    state.change(new Change.OfApplication("a", 7, null, null), "someone");
    state.change(new Change.OfApplication("b", null, null, true), "someone");
    state.change(new Change.OfPolicy("desk", List.of("sat 2"), null, null), "someone");
    stop();
    alive.remove("n2");
    joined = Set.of();
    start();
    assertThat(report("b", 9).stopped()).isTrue();
    for (int second = 0; second <= TIMEOUT; second++) {
      assertThat(report("a", 9, "n1", "n2").nodes()).containsExactlyInAnyOrder("n1", "n2");
      host(Map.of());
      tick();
    }
    assertThat(report("a", 9, "n1", "n2").lost()).containsOnlyKeys("n2");
    assertThat(state.status().applications().getFirst().needs().priority()).isEqualTo(7);
    assertThat(state.status().hosts().getFirst().rules()).containsExactly("sat 2");
    assertThat(state.status().history())
        .extracting(PoolStatus.Past::outcome)
        .containsExactly("stopped");
  }

  @Test
  void twoHostsCannotShareAName() {
    assertThatThrownBy(() ->
            state.hear(
                new HostReport("desk", "other", MACHINE, List.of(), Map.of(), List.of(), false),
                new Member("machines", 0)))
        .hasMessageContaining("another `name`");
  }

  @Test
  void afterARestartAnApplicationIsLostOnlyIfItStaysAway() {
    needs = Needs.NONE.with(3, null);
    report("back", 1);
    report("gone", 1);
    stop();
    start();
    assertThat(state.status().server()).isEqualTo("starting");
    assertThat(state.status().history()).isEmpty();
    assertThat(state.status().applications())
        .hasSize(2)
        .allMatch(a -> a.state().equals("reconnecting") && a.needs().equals(needs))
        .allMatch(a -> a.tasks().done() == 22 && a.tasks().total() == 100);
    for (int second = 0; second <= TIMEOUT; second++) {
      report("back", 1);
      tick();
    }
    assertThat(state.status().history())
        .singleElement()
        .extracting(PoolStatus.Past::id, PoolStatus.Past::outcome)
        .containsExactly("gone", "lost");
  }

  @Test
  void aServerThatAnswersButNoLongerTicksSaysSo() {
    tick();
    assertThat(state.status().server()).isEqualTo("running");
    instant = instant.plusSeconds(6);
    assertThat(state.status().server()).isEqualTo("stalled");
    assertThat(state.view("any").server()).isEqualTo("stalled");
  }

  private String whyWaits(Needs asked) {
    needs = asked;
    String told = report("b", 1).waiting();
    assertThat(state.view("b").applications().getFirst().waiting()).isEqualTo(told);
    return told;
  }

  @Test
  void aWaitingApplicationGivesItsReason() {
    giveBothTo("a");
    assertThat(whyWaits(Needs.NONE)).contains("other applications");
    assertThat(whyWaits(Needs.NONE.with(null, 0))).contains("limit of nodes is 0");
    assertThat(whyWaits(new Needs(1, 9, 2_500_000_000L, 0, true)))
        .isEqualTo("no node has 2.5 GB of memory and a GPU");
    state.change(new Change.OfPolicy("desk", null, "0", null), "someone");
    assertThat(whyWaits(Needs.NONE)).contains("policies");
    state.revoke(new Revocations(Map.of("machines", 1)));
    assertThat(whyWaits(Needs.NONE)).isEqualTo("no host is online");
  }

  @Test
  void aRevokedMembersApplicationsAndHostsEndAndNoStaleListBringsItBack() {
    giveBothTo("a");
    report("b", 9);
    state.revoke(new Revocations(Map.of("a", 1)));
    state.revoke(Revocations.NONE);
    assertThat(state.status().history())
        .extracting(PoolStatus.Past::outcome)
        .containsExactly("revoked");
    assertThatThrownBy(() -> state.answer(new Member("a", 0), state::status))
        .hasMessageContaining("revoked");
    assertThat(state.answer(new Member("a", 1), state::status).applications()).hasSize(1);
    tick();
    assertThat(report("b", 9).nodes()).hasSize(2);
    assertThat(host(Map.of()).revoked().cover(new Member("a", 0))).isTrue();
    state.revoke(new Revocations(Map.of("machines", 1)));
    assertThat(report("b", 9, "n1").lost())
        .containsEntry("n1", "its host's credential was revoked");
  }

  @Test
  void stoppingTwiceIsNoError() {
    report("a", 1);
    Change.OfApplication stop = new Change.OfApplication("a", null, null, true);
    state.change(stop, "someone");
    assertThat(state.change(stop, "someone")).contains("already");
  }

  @Test
  void outputGoesByItsTagAndNotByWhoHoldsTheNode() {
    giveBothTo("a");
    notices =
        List.of(
            new HostReport.Notice("n1", "earlier", "the last holder's", false),
            new HostReport.Notice("n1", null, "a child process's", false),
            new HostReport.Notice("n1", "a", "its own", false));
    host(Map.of());
    assertThat(state.view("a").log())
        .filteredOn(e -> e.level().equals("output"))
        .extracting(PoolStatus.Event::text)
        .containsExactly("its own");
  }

  @Test
  void aViewShowsNothingOfOtherApplications() {
    giveBothTo("a");
    report("b", 0);
    PoolStatus view = state.view("b");
    assertThat(view.applications()).extracting(PoolStatus.Application::id).containsExactly("b");
    assertThat(view.nodes()).isEmpty();
    assertThat(view.log()).extracting(PoolStatus.Event::source).containsOnly("b");
  }
}
