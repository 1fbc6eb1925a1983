package org.stoneley.pool.internal.server;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.control.ApplicationReport;
import org.stoneley.pool.internal.control.Change;
import org.stoneley.pool.internal.control.HostReport;
import org.stoneley.pool.internal.identity.Member;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.status.PoolStatus;

/** All that the server knows, behind one lock. It opens no socket, and is told the time. */
final class ServerState implements AutoCloseable {
  /** The seconds after its start in which applications can say what they held before it. */
  static final double GRACE = 3;

  private static final int HISTORY_SHOWN = 50;

  /** It ticks ten times a second, so a silence of this long is no mere pause. */
  private static final Duration STALLED = Duration.ofSeconds(5);

  private final Store store;
  private final Log log;
  private final Hosts hosts;
  private final Applications applications;
  private final Tokens tokens;
  private final double timeout;
  private final InstantSource clock;
  private Revocations revoked = Revocations.NONE;
  private @Nullable Instant ticked;

  /** The seconds that the server has been awake. A laptop's sleep does not count as silence. */
  private double now;

  ServerState(
      Store store,
      Tokens tokens,
      double timeout,
      InstantSource clock,
      Consumer<PoolStatus.Event> echo) {
    this.store = store;
    this.tokens = tokens;
    this.timeout = timeout;
    this.clock = clock;
    log = new Log(clock, echo);
    hosts = new Hosts(store, log, clock);
    applications = new Applications(store, log, hosts, clock);
  }

  synchronized void tick(double seconds, Set<String> joined) {
    now += Math.min(seconds, 1);
    ticked = clock.instant();
    try {
      hosts.watch(joined, now, timeout);
      applications.watch(now, timeout);
      if (now >= GRACE) {
        applications.balance(now);
      }
    } catch (PoolFailure e) {
      error(String.valueOf(e.getMessage()));
    }
  }

  /** Ends the hosts and applications of revoked members, and returns all revocations so far. */
  synchronized Revocations revoke(Revocations latest) {
    Revocations all = revoked.and(latest);
    all.generations()
        .forEach((name, generation) -> {
          if (ticked != null && !generation.equals(revoked.generations().get(name))) {
            log.info("server", null, "The credentials of " + name + " are revoked.");
          }
        });
    revoked = all;
    hosts.revoke(revoked);
    applications.revoke(revoked);
    return revoked;
  }

  /** Answers a member who is not revoked. No revocation can come between the check and the act. */
  synchronized <T> T answer(Member member, Supplier<T> act) {
    if (revoked.cover(member)) {
      throw new Refusal(
          "This credential of "
              + member.name()
              + " has been revoked. Ask the pool's owner for another.");
    }
    return act.get();
  }

  synchronized void error(String text) {
    log.error("server", null, text);
  }

  synchronized HostReport.Orders hear(HostReport report, Member member) {
    return hosts.hear(report, member, revoked, now);
  }

  synchronized ApplicationReport.Grant hear(ApplicationReport report, Member member) {
    return applications.hear(report, member, revoked, now, now > timeout);
  }

  synchronized String change(Change.OfApplication change, String who) {
    return applications.change(change, who, now);
  }

  synchronized PoolStatus.Host change(Change.OfPolicy change, String who) {
    return hosts.change(change, who);
  }

  synchronized PoolStatus status() {
    return new PoolStatus(
        PoolStatus.VERSION,
        ticked == null
            ? "starting"
            : ticked.plus(STALLED).isBefore(clock.instant()) ? "stalled" : "running",
        hosts.status(),
        hosts.nodes().stream().map(NodeEntry::status).toList(),
        applications.status(tokens::view),
        store.history(HISTORY_SHOWN),
        log.all());
  }

  /** What concerns one application, and nothing of the others. */
  synchronized PoolStatus view(String id) {
    PoolStatus all = status();
    return new PoolStatus(
        PoolStatus.VERSION,
        all.server(),
        List.of(),
        all.nodes().stream().filter(node -> id.equals(node.application())).toList(),
        all.applications().stream().filter(application -> application.id().equals(id)).toList(),
        store
            .application(id)
            .map(Store.Saved::past)
            .filter(past -> !past.outcome().equals("running"))
            .stream()
            .toList(),
        all.log().stream().filter(event -> id.equals(event.application())).toList());
  }

  @Override
  public synchronized void close() {
    store.close();
  }
}
