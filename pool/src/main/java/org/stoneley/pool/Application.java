package org.stoneley.pool;

import java.util.function.Consumer;
import org.stoneley.base.Listener;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.client.Submission;
import org.stoneley.pool.status.Needs;

/**
 * How a program appears in the pool, and what it asks of nodes. Each setter returns a new one.
 *
 * <pre>{@code
 * Pool pool = Pool.connect(directory, Application.named("search").priority(2).gpu(true));
 * }</pre>
 */
public final class Application {
  final String name;
  final Needs needs;
  final Consumer<String> warnings;

  Application(String name, Needs needs) {
    this(
        name,
        needs,
        text -> System.err.println("warning: " + text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", " ")));
  }

  private Application(String name, Needs needs, Consumer<String> warnings) {
    this.name = Refusal.unlessName("application", name);
    this.needs = needs;
    this.warnings = warnings;
  }

  /** With priority 1, on any node. */
  public static Application named(String name) {
    return new Application(name, Needs.NONE);
  }

  /** The same, named after any text: that is put on one line, and cut to fit. */
  public static Application namedAfter(String text) {
    return named(Submission.defaultName(text));
  }

  /** Its name in the pool. */
  public String name() {
    return name;
  }

  /** From 1 to 100. Busy applications hold power in proportion to it. */
  public Application priority(int priority) {
    return with(needs.with(priority, null));
  }

  public Application mostNodes(int nodes) {
    return with(needs.with(null, nodes));
  }

  /** Takes only nodes with this much memory or more. */
  public Application nodeMemory(long bytes) {
    return with(new Needs(needs.priority(), needs.mostNodes(), bytes, needs.speed(), needs.gpu()));
  }

  /** Takes only nodes this fast or faster, on the scale that {@code pool status} shows. */
  public Application nodeSpeed(double gigaflops) {
    return with(
        new Needs(needs.priority(), needs.mostNodes(), needs.memory(), gigaflops, needs.gpu()));
  }

  /** Whether it takes only nodes whose host has a GPU. */
  public Application gpu(boolean required) {
    return with(
        new Needs(needs.priority(), needs.mostNodes(), needs.memory(), needs.speed(), required));
  }

  /** Who hears the pool's warnings, in place of standard error. Any thread may call it. */
  public Application listener(Listener listener) {
    return new Application(name, needs, listener::warning);
  }

  private Application with(Needs other) {
    return new Application(name, other, warnings);
  }
}
