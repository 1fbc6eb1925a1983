package org.stoneley.compute.internal.cpu.code;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Allocates the local-variable slots of a generated method. It holds back the method's steps until
 * each value's last use is known, so that values can share slots. HotSpot copies all slots at each
 * call that it inlines, so with one for each value its time and memory would grow as the square of
 * the method's length.
 */
final class Locals {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Step(Runnable emit, @Nullable Value result, int[] used) {}

  private static final class Value {
    final TypeKind kind;
    final int firstStep;
    int lastStep;
    int slot;

    Value(TypeKind kind, int step) {
      this.kind = kind;
      firstStep = step;
      lastStep = step;
    }
  }

  private final int arguments;
  private final List<Step> steps = new ArrayList<>();
  private final List<Value> values = new ArrayList<>();

  /** The first so many handles are the slots of the method's arguments. */
  Locals(int arguments) {
    this.arguments = arguments;
  }

  /** Adds a step that pushes a value, and returns its handle. */
  int define(TypeKind kind, Runnable push, int... used) {
    values.add(new Value(kind, steps.size()));
    add(new Step(push, values.getLast(), used));
    return arguments + values.size() - 1;
  }

  /** Adds a step that leaves nothing on the stack. */
  void perform(Runnable emit, int... used) {
    add(new Step(emit, null, used));
  }

  /** Adds steps that will be repeated, so that what they take from before must outlive them all. */
  void repeated(Runnable addSteps) {
    int start = steps.size();
    addSteps.run();
    for (Value value : values) {
      if (value.firstStep < start && value.lastStep >= start) {
        value.lastStep = steps.size() - 1;
      }
    }
  }

  /** Where a value lies, for a step that is being emitted. */
  int slot(int handle) {
    return handle < arguments ? handle : values.get(handle - arguments).slot;
  }

  void emit(CodeBuilder code) {
    Map<TypeKind, Deque<Integer>> free = new EnumMap<>(TypeKind.class);
    List<Value> alive = new ArrayList<>();
    for (int n = 0; n < steps.size(); n++) {
      steps.get(n).emit.run();
      for (int i = alive.size() - 1; i >= 0; i--) {
        if (alive.get(i).lastStep <= n) {
          Value dead = alive.remove(i);
          free.computeIfAbsent(dead.kind, _ -> new ArrayDeque<>()).push(dead.slot);
        }
      }
      Value result = steps.get(n).result;
      if (result != null) {
        Deque<Integer> slots = free.get(result.kind);
        result.slot =
            slots == null || slots.isEmpty() ? code.allocateLocal(result.kind) : slots.pop();
        code.storeLocal(result.kind, result.slot);
        alive.add(result);
      }
    }
  }

  private void add(Step step) {
    for (int handle : step.used) {
      if (handle >= arguments) {
        values.get(handle - arguments).lastStep = steps.size();
      }
    }
    steps.add(step);
  }
}
