package org.stoneley.pool.internal.client;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.task.Shared;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.control.ApplicationReport;
import org.stoneley.pool.internal.control.Control;
import org.stoneley.pool.internal.grid.ClassPath;
import org.stoneley.pool.internal.grid.IgniteMember;
import org.stoneley.pool.internal.grid.Serialization;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.Member;
import org.stoneley.pool.internal.identity.PoolSettings;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.status.Needs;

/**
 * An application's connection to a pool, from joining to leaving: it takes the tasks, and asks the
 * server for nodes to run them. One thread reports to the server, and acts on its answers.
 */
public final class Session {
  private static final long REPORT_MILLIS = 250;

  /** Demand is the most of this many reports, so that a short pause does not cost it its nodes. */
  private static final int REPORTS_REMEMBERED = 4;

  /** It says why it has no node after this many reports. */
  private static final int PATIENCE = 20;

  /** It tries a node again after this long, since a disk or a firewall may have been mended. */
  private static final long SHUNNED_NANOS = TimeUnit.MINUTES.toNanos(5);

  private final String id = UUID.randomUUID().toString().replace("-", "").substring(0, 10);
  private final String name;
  private final Member member;
  private final Needs needs;
  private final Consumer<String> warn;
  private final ClassLoader loader;
  private final ClassPath classes;
  private final Control control;
  private final PoolSettings settings;
  private final Path scratch;
  private final IgniteMember igniteMember;
  private final Semaphore news = new Semaphore(0);
  private final Backlog backlog = new Backlog(news::release);
  private final AtomicLong partNumbers = new AtomicLong();
  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private final Map<String, Long> shunned = new ConcurrentHashMap<>();
  private final Deque<Integer> demands = new ArrayDeque<>();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Thread hook = new Thread(this::atExit);
  private volatile int requested;
  private volatile boolean releasing;
  private volatile boolean abrupt;
  private volatile boolean broken;
  private volatile boolean interrupted;
  private long heard;
  private int reportsUnserved;
  private boolean serverAway;

  public Session(Credential credential, String name, Needs needs, Consumer<String> warn) {
    this.name = Refusal.unlessName("application", name);
    this.needs = needs;
    this.warn = warn;
    loader =
        Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), ClassLoader.getSystemClassLoader());
    member = credential.member();
    control = new Control(credential);
    settings = control.hello();
    Revocations revoked = control.revocations();
    classes = ClassPath.of(loader);
    try {
      scratch = Files.createTempDirectory("stoneley-pool");
    } catch (IOException e) {
      throw new PoolFailure("Cannot make a temporary directory: " + e, e);
    }
    try {
      igniteMember = IgniteMember.application(credential.with(settings), revoked, scratch);
    } catch (RuntimeException e) {
      Disk.discard(scratch);
      throw e;
    }
    Runtime.getRuntime().addShutdownHook(hook);
    Thread.ofPlatform().name("pool-" + id).start(this::attend);
  }

  public String id() {
    return id;
  }

  public <T> Shared<T> share(T data) {
    Part<T> part = new Part<>(partNumbers.incrementAndGet(), data, backlog);
    backlog.keep(part);
    return part;
  }

  public <T> PoolJob<T> job(Callable<T> task, @Nullable Shared<?> pin) {
    return new PoolJob<>(task, pin == null ? null : Part.of(pin, backlog), backlog);
  }

  public <T> PoolJob<T> submit(PoolJob<T> job) {
    releasing = false;
    backlog.add(job);
    return job;
  }

  public void expect(int tasks) {
    backlog.expect(tasks);
  }

  public int nodes() {
    return backlog.granted();
  }

  /** Sets the nodes that it asks for even with no tasks. With none, it gives up its idle ones. */
  public void request(int nodes) {
    requested = Refusal.unlessBetween("The number of nodes", nodes, 0, Needs.UNLIMITED);
    releasing = nodes == 0;
    news.release();
  }

  public void shutdown() {
    var _ = close();
  }

  /** Cancels all that has no result, and returns what had not begun. */
  public List<Runnable> shutdownNow() {
    abrupt = true;
    if (Thread.currentThread().isInterrupted()) {
      interrupted = true;
    }
    List<Runnable> waiting = List.copyOf(backlog.waiting());
    close().forEach(job -> job.cancel(true));
    return waiting;
  }

  public boolean isShutdown() {
    return backlog.isClosed();
  }

  public boolean awaitEnd(long timeout, TimeUnit unit) throws InterruptedException {
    return ended.await(timeout, unit);
  }

  public boolean hasEnded() {
    return ended.getCount() == 0;
  }

  /** Ends the application, and fails its tasks with the cause. */
  void fail(String why) {
    broken = true;
    for (PoolJob<?> job : backlog.close(why)) {
      job.fail(new PoolFailure(why));
      backlog.withdraw(job);
    }
  }

  /** Asks for another node in place of one that is of no use. */
  void shun(String node, String why) {
    shunned.put(node, System.nanoTime());
    warnOnce("The node " + node + " " + why);
  }

  private void warnOnce(String text) {
    if (warned.add(text)) {
      warn.accept(text);
    }
  }

  ClassLoader loader() {
    return loader;
  }

  long timeoutMillis() {
    return 1000L * settings.failureTimeout();
  }

  boolean isConnected() {
    return igniteMember.isConnected();
  }

  private List<PoolJob<?>> close() {
    return backlog.close("The application has left the pool, and takes no more tasks.");
  }

  private void attend() {
    try {
      while (!backlog.isFinished()) {
        exchange();
        // The pause keeps a burst of news from becoming a burst of reports.
        Thread.sleep(20);
        var _ = news.tryAcquire(REPORT_MILLIS - 20, TimeUnit.MILLISECONDS);
        news.drainPermits();
      }
    } catch (InterruptedException | RuntimeException e) {
      fail("The application cannot go on: " + e);
    } finally {
      leave();
    }
  }

  private void exchange() {
    try {
      // A process that is exiting may not live to see its tasks cancelled, so it says so first.
      act(control.report(report(interrupted)));
      if (serverAway) {
        warn.accept("The pool's server is back.");
      }
      serverAway = false;
    } catch (Refusal e) {
      fail(String.valueOf(e.getMessage()));
    } catch (PoolFailure e) {
      if (!serverAway) {
        warn.accept(e.getMessage() + " The application will wait for it.");
      }
      serverAway = true;
    }
    // After the report, whose answer may give the cause.
    if (!igniteMember.isRunning()) {
      fail("The application's connection to the nodes has stopped.");
    }
  }

  private void act(ApplicationReport.Grant grant) {
    igniteMember.revoke(grant.revoked());
    grant.alarms().forEach(warn);
    heard = Math.max(heard, grant.heard());
    if (grant.stopped() && !interrupted) {
      fail("The application was stopped from the pool's dashboard or command line.");
    }
    reportsUnserved = grant.waiting() == null ? 0 : reportsUnserved + 1;
    if (reportsUnserved > PATIENCE) {
      warnOnce("The application waits for a node, because " + grant.waiting() + ".");
    }
    for (NodeLease lease : backlog.seat(grant.nodes(), grant.lost())) {
      Thread lane =
          Thread.ofPlatform()
              .daemon()
              .stackSize(Serialization.STACK)
              .name("lane-" + lease.node)
              .unstarted(
                  new NodeDispatcher(
                      this,
                      backlog,
                      lease,
                      new NodeConnection(igniteMember, lease.node, id, member, classes)));
      lease.interrupt = lane::interrupt;
      lane.start();
    }
  }

  private ApplicationReport report(boolean leaving) {
    shunned.values().removeIf(since -> System.nanoTime() - since > SHUNNED_NANOS);
    Backlog.Snapshot now = backlog.snapshot();
    demands.add(now.demand());
    if (demands.size() > REPORTS_REMEMBERED) {
      demands.removeFirst();
    }
    int demand = Math.max(requested, releasing ? now.demand() : Collections.max(demands));
    return new ApplicationReport(
        id,
        name,
        needs,
        demand,
        releasing,
        now.holding(),
        now.busy(),
        Set.copyOf(shunned.keySet()),
        now.tally(),
        now.errors(),
        heard,
        leaving ? outcome() : null);
  }

  private String outcome() {
    return interrupted ? "interrupted" : broken ? "failed" : backlog.outcome(abrupt);
  }

  private void leave() {
    try {
      var _ = backlog.seat(Set.of(), Map.of());
      var _ = control.report(report(true));
    } catch (Refusal | PoolFailure _) {
      // The server finds out by the silence.
    } finally {
      igniteMember.close();
      Disk.discard(scratch);
      ended.countDown();
    }
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // It is the hook that waits.
    }
  }

  /** Gives the nodes back at Ctrl-C, and not only after the failure timeout. */
  private void atExit() {
    if (!backlog.isFinished()) {
      interrupted = true;
      var _ = shutdownNow();
    }
    try {
      var _ = ended.await(5, TimeUnit.SECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
