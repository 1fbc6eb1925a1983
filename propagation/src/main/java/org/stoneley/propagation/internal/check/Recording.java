package org.stoneley.propagation.internal.check;

import java.util.List;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.TraceTable;

/** The results of one pass that a tolerance bounds. */
public record Recording(TraceTable traces, List<FieldMap> maps) {}
