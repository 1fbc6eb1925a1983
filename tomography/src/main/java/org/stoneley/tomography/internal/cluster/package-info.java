/** Finds rays that are nearly the same, so that a swarm of events does not outvote the rest. */
package org.stoneley.tomography.internal.cluster;
