package org.stoneley.compute.internal.interpreter;

import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.BackendContract;

class InterpreterTest extends BackendContract {
  @Override
  protected Backend open() {
    return new Interpreter();
  }
}
