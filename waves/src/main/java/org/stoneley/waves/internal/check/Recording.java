package org.stoneley.waves.internal.check;

import java.util.List;
import org.stoneley.waves.internal.method.FieldMap;
import org.stoneley.waves.internal.output.TraceTable;

/** The results of one pass that a tolerance bounds. */
public record Recording(TraceTable traces, List<FieldMap> maps) {}
