package org.stoneley.files.internal;

import java.nio.file.Path;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Options;

/** The options of one {@code stoneley convert}. Null leaves a thing to its default. */
public final class ConversionOptions extends Options<ConversionOptions> {
  public int @Nullable [] shape;
  public double @Nullable [] spacing;
  public @Nullable String encoding;
  public double @Nullable [] region;
  public @Nullable Double step;
  public double @Nullable [] depths;
  public @Nullable Path crust;
  public boolean spherical;
  public @Nullable Path stations;
  public OptionalInt ranks = OptionalInt.empty();
  public boolean stack;
  public boolean force;
  public Listener listener = Listener.LOG;
}
