package org.stoneley.pool.internal.server;

import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.control.ApplicationReport;
import org.stoneley.pool.internal.control.Change;
import org.stoneley.pool.internal.control.HostReport;
import org.stoneley.pool.internal.control.Status;

/** All that the server knows, behind one lock. It opens no socket, and is told the time. */
final class Ledger implements AutoCloseable {
  /** The seconds after its start in which applications can say what they held before it. */
  static final double GRACE = 3;

  private static final int HISTORY_SHOWN = 50;

  private final Store store;
  private final Log log;
  private final Hosts hosts;
  private final Applications applications;
  private final Tokens tokens;
  private final double timeout;

  /** The seconds that the server has been awake. A laptop's sleep does not count as silence. */
  private double now;

  Ledger(
      Store store,
      Tokens tokens,
      double timeout,
      InstantSource clock,
      Consumer<Status.Event> echo) {
    this.store = store;
    this.tokens = tokens;
    this.timeout = timeout;
    log = new Log(clock, echo);
    hosts = new Hosts(store, log, clock);
    applications = new Applications(store, log, hosts, clock);
  }

  synchronized void tick(double seconds, Set<String> joined) {
    now += Math.min(seconds, 1);
    try {
      hosts.watch(joined, now, timeout);
      applications.watch(now, timeout);
      if (now >= GRACE) {
        applications.balance(now);
      }
    } catch (PoolFailure e) {
      log.error("server", null, String.valueOf(e.getMessage()));
    }
  }

  synchronized HostReport.Orders hear(HostReport report) {
    return hosts.hear(report, now);
  }

  synchronized ApplicationReport.Grant hear(ApplicationReport report, String member) {
    return applications.hear(report, member, now, now > timeout);
  }

  synchronized String change(Change.OfApplication change, String who) {
    return applications.change(change, who, now);
  }

  synchronized Status.Host change(Change.OfPolicy change, String who) {
    return hosts.change(change, who);
  }

  synchronized Status status() {
    return new Status(
        Status.VERSION,
        hosts.status(),
        hosts.nodes().stream().map(NodeEntry::status).toList(),
        applications.status(tokens::view),
        store.history(HISTORY_SHOWN),
        log.all());
  }

  /** What concerns one application, and nothing of the others. */
  synchronized Status view(String id) {
    Status all = status();
    return new Status(
        Status.VERSION,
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
