/** Reads a case file into a validated problem, or says where it is wrong. */
package org.stoneley.waves.internal.input;
