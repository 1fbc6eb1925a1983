/** What the methods on unstructured meshes share. */
package org.stoneley.waves.internal.mesh;
