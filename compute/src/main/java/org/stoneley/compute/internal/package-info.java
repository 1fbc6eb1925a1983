/** What a solver asks of a device. Nothing here carries a promise of compatibility. */
package org.stoneley.compute.internal;
