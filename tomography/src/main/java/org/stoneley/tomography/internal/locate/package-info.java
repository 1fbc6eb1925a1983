/** Locates events: a search in the radial average, then Levenberg-Marquardt with bent rays. */
package org.stoneley.tomography.internal.locate;
