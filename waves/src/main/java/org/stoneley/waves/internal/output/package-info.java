/** What a run leaves in its directory: traces, snapshots, checkpoints and its record. */
package org.stoneley.waves.internal.output;
