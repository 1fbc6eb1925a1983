package org.stoneley.waves;

import java.util.Locale;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * A numerical method. Later versions add more.
 *
 * <pre>{@code
 * Seismograms traces = simulation.method(Method.SEM).run();
 * }</pre>
 */
public enum Method {
  /** Finite differences on a regular grid. */
  FD,
  /** The k-space pseudo-spectral method, for fluids. */
  KSPACE,
  /** Spectral elements on hexahedra. */
  SEM,
  /** Discontinuous Galerkin on tetrahedra, for fluids. */
  DG;

  /**
   * The method that a case file calls by this name.
   *
   * @throws BadInputException if this version has none
   */
  public static Method named(String name) {
    return valueOf(SolverOptions.methodNamed(name).toUpperCase(Locale.ROOT));
  }

  /** The name in flags and case files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
