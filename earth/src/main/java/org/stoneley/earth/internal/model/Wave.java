package org.stoneley.earth.internal.model;

/** The two body waves. */
public enum Wave {
  P,
  S
}
