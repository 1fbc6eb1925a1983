/** Vector API bytecode: all that knows of the Vector API, or of how HotSpot compiles it. */
package org.stoneley.compute.internal.cpu.code;
