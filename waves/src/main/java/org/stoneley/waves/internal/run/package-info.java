/** Planning a run, and the one time loop that every method goes through. */
package org.stoneley.waves.internal.run;
