/** What one rank holds of a mesh, and how the ranks sum their forces. One rank may hold it all. */
package org.stoneley.propagation.internal.sem.part;
