package org.stoneley.propagation.internal.check;

import java.util.List;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.TraceTable;

/** The seismograms and maps of one pass of a run: the results whose error the tolerance bounds. */
public record Recording(TraceTable traces, List<FieldMap> maps) {}
