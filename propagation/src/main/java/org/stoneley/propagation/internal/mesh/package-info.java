/** What the methods on unstructured meshes share. */
package org.stoneley.propagation.internal.mesh;
