/** Turns a model into the effective material of each grid cell. */
package org.stoneley.waves.internal.fd.medium;
