package org.stoneley.pool;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.task.ExecutorFailure;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.control.Change;
import org.stoneley.pool.internal.control.Control;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.status.PoolStatus;

/**
 * What any member can ask of a running pool: its status, and changes to applications and to hosts'
 * policies.
 *
 * <pre>{@code
 * PoolControl control = PoolControl.of(Path.of("ada.credential"));
 * control.stop(control.status().applications().getFirst().id());
 * control.change(PolicyChange.of("lab-3").override("0").lasting(Duration.ofHours(8)));
 * }</pre>
 *
 * <p>Each call throws {@link IllegalArgumentException} if it is refused, and {@link
 * ExecutorFailure} if the server does not answer.
 */
public final class PoolControl {
  private final Control control;

  private PoolControl(Control control) {
    this.control = control;
  }

  /** Takes the pool's directory, or a credential issued from it. */
  public static PoolControl of(Path pool) {
    return new PoolControl(new Control(Credential.read(pool)));
  }

  /** The hosts, nodes, applications, history and log, as they are now. */
  public PoolStatus status() {
    return control.status();
  }

  /** The same as JSON, with keys in snake case. */
  public String statusAsJson() {
    return Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(status());
  }

  /**
   * Changes a running application's priority, the most nodes that it may hold, or both. Null leaves
   * one as it is.
   *
   * @return what the server has done, as a sentence
   */
  public String adjust(String id, @Nullable Integer priority, @Nullable Integer mostNodes) {
    return control.change(new Change.OfApplication(id, priority, mostNodes, false));
  }

  /** Fails an application's tasks, and takes its nodes. It returns a sentence in the same way. */
  public String stop(String id) {
    return control.change(new Change.OfApplication(id, null, null, true));
  }

  /** Changes a host's policy, and returns the host as it then is. An empty change just asks. */
  public PoolStatus.Host change(PolicyChange change) {
    return control.change(change.request);
  }
}
