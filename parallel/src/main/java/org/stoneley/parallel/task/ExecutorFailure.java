package org.stoneley.parallel.task;

/**
 * The fault lies with whatever runs the tasks, and not with a task's code or input: a pool's server
 * does not answer, say, or one task has lost three nodes.
 *
 * <pre>{@code
 * try {
 *   results.add(Tasks.await(future));
 * } catch (ExecutorFailure e) {
 *   givenUp.add(e.getMessage());
 * }
 * }</pre>
 */
public class ExecutorFailure extends IllegalStateException {
  private static final long serialVersionUID = 1;

  public ExecutorFailure(String message) {
    super(message);
  }

  public ExecutorFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
