package org.stoneley.tomography.internal.predict;

/** Hears how a long computation goes, on the thread that started it. */
public interface TomographyObserver {
  TomographyObserver SILENT = new TomographyObserver() {};

  default void progress(String stage, long done, long total) {}

  /** A result along the way. */
  default void note(String message) {}

  default void warn(String message) {}
}
