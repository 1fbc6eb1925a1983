package org.stoneley.pool.status;

import java.util.List;

/**
 * A host's hardware. Memory is in bytes, and the speed of one processor in GFlop/s.
 *
 * <pre>{@code
 * double gigaflops = status.hosts().getFirst().machine().speed();
 * }</pre>
 */
public record Machine(
    int processors,
    long memory,
    long nodeMemory,
    double speed,
    List<String> gpus,
    String zone,
    String system) {}
